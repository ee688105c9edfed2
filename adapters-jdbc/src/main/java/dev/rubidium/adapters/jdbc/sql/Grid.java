package dev.rubidium.adapters.jdbc.sql;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one statement. It knows which columns are the same in every row, as most are. Those are written once,
 * because the server pays for each value.
 */
public final class Grid {
    /** The most bytes of UTF-8 for one char. */
    private static final int BYTES_PER_CHAR = 3;

    /** Room for the digits of a number, or for the syntax around a parameter. */
    private static final int SENT_PER_CELL = 40;

    /** Room for NULL or a flag. Most cells are such, and a full batch of small rows should take one statement. */
    private static final int SENT_PER_SHORT_CELL = 5;

    private final List<@Nullable Object> cells = new ArrayList<>();
    private final boolean[] varies;
    private long sentBytes;

    private Grid(int width) {
        this.varies = new boolean[width];
    }

    /** Cuts values into as few statements as will hold them. Only a statement of one row has more than so many bytes. */
    static <T> void forEach(Columns<T> columns, Collection<T> values, long mostBytes, Consumer<Grid> statement) {
        Grid grid = new Grid(columns.names().size());
        for (T value : values) {
            columns.writer().accept(value, grid);
            if (grid.rows() > Batches.MAX_ROWS || (grid.rows() > 1 && grid.sentBytes > mostBytes)) {
                Grid next = grid.takeLastRow();
                statement.accept(grid.compareRows());
                grid = next;
            }
        }
        if (grid.rows() > 0) {
            statement.accept(grid.compareRows());
        }
    }

    /** Adds the next values of a row. */
    public void add(@Nullable Object... values) {
        for (Object value : values) {
            cells.add(value);
            sentBytes += value == null || value instanceof Boolean ? SENT_PER_SHORT_CELL : SENT_PER_CELL;
            if (value instanceof String text) {
                sentBytes += (long) Sql.SENT_PER_BYTE * BYTES_PER_CHAR * text.length();
            } else if (value instanceof byte[] bytes) {
                sentBytes += (long) Sql.SENT_PER_BYTE * bytes.length;
            } else if (value instanceof ByteBuffer name) {
                sentBytes += (long) Sql.SENT_PER_BYTE * name.remaining();
            }
        }
    }

    private Grid takeLastRow() {
        List<@Nullable Object> last = cells.subList(cells.size() - varies.length, cells.size());
        Grid next = new Grid(varies.length);
        next.add(last.toArray());
        last.clear();
        return next;
    }

    private Grid compareRows() {
        for (int column = 0; column < varies.length; column++) {
            for (int i = column + varies.length; i < cells.size() && !varies[column]; i += varies.length) {
                varies[column] = !Objects.deepEquals(cells.get(i), cells.get(column));
            }
        }
        return this;
    }

    int rows() {
        return cells.size() / varies.length;
    }

    /** Whether the rows differ in no column but this one. */
    boolean variesOnlyIn(int column) {
        for (int other = 0; other < varies.length; other++) {
            if (other != column && varies[other]) {
                return false;
            }
        }
        return true;
    }

    /** A column's one value or, if it has several, its name in {@link #table}. */
    Sql cell(int column) {
        return varies[column] ? Sql.of("k" + column) : new Sql().value(cells.get(column));
    }

    /** All of a column's values. */
    List<@Nullable Object> column(int column) {
        List<@Nullable Object> values = new ArrayList<>(rows());
        for (int i = column; i < cells.size(); i += varies.length) {
            values.add(cells.get(i));
        }
        return values;
    }

    /** A table {@code k} of the first so many columns and those that vary, each named {@code k} and its number. */
    Sql table(SqlDialect dialect, int leading) {
        int[] columns = new int[varies.length];
        int count = 0;
        Sql names = new Sql();
        for (int column = 0; column < varies.length; column++) {
            if (column < leading || varies[column]) {
                names.syntax(count == 0 ? "k" : ",k").value(column);
                columns[count++] = column;
            }
        }
        Sql rows = new Sql();
        for (int row = 0; row < cells.size(); row += varies.length) {
            rows.syntax(row == 0 ? "" : ",").syntax(dialect.rowStart());
            for (int i = 0; i < count; i++) {
                rows.valueInRow(cells.get(row + columns[i])).syntax(i + 1 < count ? "," : ")");
            }
        }
        return dialect.derivedTable(rows, names);
    }
}

package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.CalendarJson;
import dev.rubidium.adapters.jdbc.json.DecodeCache;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.application.store.ChangeSet.NamedCalendar;
import dev.rubidium.domain.calendar.Calendar;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calendars as rows. */
final class CalendarRows {
    static final String COLUMNS = "calendar_name, definition";

    static final Table<String, NamedCalendar> TABLE = Table.of(
            Index.CALENDARS.table(),
            Columns.of("calendar_name", (name, row) -> row.add(name)),
            NamedCalendar::name,
            Columns.of("definition", (named, row) -> row.add(CalendarJson.encode(named.calendar()))));

    private final DecodeCache<Calendar> calendars = new DecodeCache<>(CalendarJson::decode);

    /** A row, without its calendar if that cannot be decoded. */
    record Stored(String name, @Nullable Calendar calendar) {}

    static Map<String, Calendar> readable(Map<String, Stored> rows) {
        Map<String, Calendar> readable = new HashMap<>();
        for (Stored row : rows.values()) {
            if (row.calendar() != null) {
                readable.put(row.name(), row.calendar());
            }
        }
        return readable;
    }

    Stored read(Row row) throws SQLException {
        String name = row.text();
        try {
            return new Stored(name, calendars.decode(row.bytesOrNull()));
        } catch (IllegalArgumentException e) {
            return new Stored(name, null);
        }
    }
}

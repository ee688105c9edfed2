package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.adapters.jdbc.sql.Sql;
import java.time.Duration;
import java.util.Map;

/** MySQL. */
final class MySql extends InnoDb {
    @Override
    public String name() {
        return "MySQL";
    }

    @Override
    public String leastVersion() {
        return "8.0.20";
    }

    @Override
    public String urlPrefix() {
        return "jdbc:mysql:";
    }

    @Override
    public boolean hasVersion(String version) {
        return !version.contains("MariaDB");
    }

    @Override
    String statementTimeVariable() {
        return "max_execution_time";
    }

    @Override
    Number statementTime(Duration time) {
        return time.toMillis();
    }

    @Override
    String share() {
        return "FOR SHARE";
    }

    /** Under a low limit on the optimizer's memory, MySQL would scan the table for a long list of keys. */
    @Override
    Map<String, Object> productVariables() {
        return Map.of("range_optimizer_max_mem_size", 0);
    }

    @Override
    String isolationVariable() {
        return "transaction_isolation";
    }

    @Override
    public String rowStart() {
        return "ROW(";
    }

    @Override
    public Sql derivedTable(Sql rows, Sql columns) {
        return Sql.of("(VALUES ?) k (?)", rows, columns);
    }

    @Override
    public boolean keepsToListedKeys() {
        return true;
    }

    /** Only this hint keeps MySQL from scanning a nearly empty table; {@code FORCE INDEX} does not. */
    @Override
    public String primaryKeyHint(String table) {
        return "/*+ INDEX(" + table + " PRIMARY) */ ";
    }

    @Override
    public String scriptSuffix() {
        return "mysql";
    }
}

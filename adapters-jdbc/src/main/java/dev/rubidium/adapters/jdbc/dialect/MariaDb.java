package dev.rubidium.adapters.jdbc.dialect;

import dev.rubidium.adapters.jdbc.sql.Sql;
import java.util.Map;

/** MariaDB. */
final class MariaDb extends InnoDb {
    @Override
    public String name() {
        return "MariaDB";
    }

    @Override
    public String leastVersion() {
        return "10.11";
    }

    @Override
    public String urlPrefix() {
        return "jdbc:mariadb:";
    }

    @Override
    public boolean hasVersion(String version) {
        return version.contains("MariaDB");
    }

    @Override
    String statementTimeVariable() {
        return "max_statement_time";
    }

    @Override
    String share() {
        return "LOCK IN SHARE MODE";
    }

    @Override
    Map<String, Object> productVariables() {
        return Map.of();
    }

    @Override
    public String rowStart() {
        return "(";
    }

    /**
     * MariaDB guesses the column's length and silently cuts the values to it: modulo 65,536 if the driver fills in the
     * parameters, and to nothing if the server prepares the statement. So each value states its length.
     */
    @Override
    public String bytesInRow(int length) {
        return "CAST(? AS BINARY(" + length + "))";
    }

    @Override
    public Sql derivedTable(Sql rows, Sql columns) {
        return Sql.of("(WITH v (?) AS (VALUES ?) SELECT * FROM v) k", columns, rows);
    }

    @Override
    public boolean keepsToListedKeys() {
        return false;
    }

    @Override
    public String primaryKeyHint(String table) {
        return "";
    }

    @Override
    public String scriptSuffix() {
        return "mariadb";
    }
}

package dev.rubidium.adapters.jdbc.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the few statements that come before the mappers: those about the server, the session and the schema. */
public final class Statements {
    private Statements() {}

    /** Runs a statement that has neither parameters nor a result. */
    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    /** Runs a statement that has no result. */
    public static void execute(Connection connection, Sql sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.toString())) {
            sql.bind(statement);
            statement.execute();
        }
    }

    /** The first row of a query. */
    public static <T> Optional<T> first(Connection connection, Sql query, Row.Reader<T> reader) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query.toString())) {
            query.bind(statement);
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next() ? Optional.of(reader.read(new Row(rows))) : Optional.empty();
            }
        }
    }

    /** All the rows of a query. */
    public static <T> List<T> list(Connection connection, Sql query, Row.Reader<T> reader) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query.toString())) {
            query.bind(statement);
            try (ResultSet rows = statement.executeQuery()) {
                List<T> values = new ArrayList<>();
                while (rows.next()) {
                    values.add(reader.read(new Row(rows)));
                }
                return values;
            }
        }
    }

    /** The one number of a query, or 0 if there is none. */
    public static long number(Connection connection, String query) throws SQLException {
        return first(connection, Sql.of(query), Row::number).orElse(0L);
    }
}

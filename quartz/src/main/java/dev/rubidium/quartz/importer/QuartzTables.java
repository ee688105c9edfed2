package dev.rubidium.quartz.importer;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rows of one Quartz scheduler, as of one moment. */
record QuartzTables(
        String scheduler,
        List<String> otherSchedulers,
        List<Row> nodes,
        List<Row> calendars,
        List<Row> jobs,
        List<Row> triggers,
        List<Row> firings,
        List<Row> pausedGroups) {

    private static final String SCHEDULERS = """
            SELECT SCHED_NAME FROM {}JOB_DETAILS UNION SELECT SCHED_NAME FROM {}CALENDARS
            UNION SELECT SCHED_NAME FROM {}PAUSED_TRIGGER_GRPS ORDER BY 1""";

    // The database does the joins, since its collation may let a trigger spell its job or calendar in another case.
    private static final String TRIGGERS =
            """
            SELECT t.TRIGGER_NAME, t.TRIGGER_GROUP, j.JOB_NAME, j.JOB_GROUP, t.DESCRIPTION, t.NEXT_FIRE_TIME,
              t.PREV_FIRE_TIME, t.PRIORITY, t.TRIGGER_STATE, t.TRIGGER_TYPE, t.START_TIME, t.END_TIME, t.MISFIRE_INSTR,
              COALESCE(k.CALENDAR_NAME, t.CALENDAR_NAME) AS CALENDAR_NAME, s.REPEAT_COUNT, s.REPEAT_INTERVAL,
              s.TIMES_TRIGGERED, c.CRON_EXPRESSION, c.TIME_ZONE_ID, p.STR_PROP_1, p.STR_PROP_2, p.STR_PROP_3,
              p.INT_PROP_1, p.INT_PROP_2, p.LONG_PROP_1, p.BOOL_PROP_1, p.BOOL_PROP_2, t.JOB_DATA
            FROM {}TRIGGERS t
            LEFT JOIN {}CALENDARS k ON k.SCHED_NAME = t.SCHED_NAME AND k.CALENDAR_NAME = t.CALENDAR_NAME
            """ + join("JOB_DETAILS", "j", "JOB") + join("SIMPLE_TRIGGERS", "s", "TRIGGER")
                    + join("CRON_TRIGGERS", "c", "TRIGGER") + join("SIMPROP_TRIGGERS", "p", "TRIGGER")
                    + "WHERE t.SCHED_NAME = ? ORDER BY t.TRIGGER_GROUP, t.TRIGGER_NAME";

    private static final String FIRINGS =
            "SELECT t.*, j.JOB_NAME AS STORED_NAME, j.JOB_GROUP AS STORED_GROUP, g.JOB_DATA"
                    + " FROM {}FIRED_TRIGGERS t " + join("JOB_DETAILS", "j", "JOB") + join("TRIGGERS", "g", "TRIGGER")
                    + "WHERE t.SCHED_NAME = ? AND t.STATE = 'EXECUTING' ORDER BY t.ENTRY_ID";

    static QuartzTables read(Connection connection, String prefix, Optional<String> wanted) throws SQLException {
        Queries queries = new Queries(connection, prefix);
        List<String> names = queries.rows(SCHEDULERS).stream()
                .map(row -> row.text("SCHED_NAME"))
                .toList();
        String name = choose(names, wanted);
        return new QuartzTables(
                name,
                names.stream().filter(other -> !other.equals(name)).toList(),
                queries.table("SCHEDULER_STATE", "INSTANCE_NAME", name),
                queries.table("CALENDARS", "CALENDAR_NAME", name),
                queries.table("JOB_DETAILS", "JOB_GROUP, JOB_NAME", name),
                queries.rows(TRIGGERS, name),
                queries.rows(FIRINGS, name),
                queries.table("PAUSED_TRIGGER_GRPS", "TRIGGER_GROUP", name));
    }

    private static String choose(List<String> names, Optional<String> wanted) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException(
                    "Quartz's tables hold no job and no calendar. Check the database and the prefix");
        }
        if (wanted.isPresent() ? names.contains(wanted.get()) : names.size() == 1) {
            return wanted.orElse(names.get(0));
        }
        throw new IllegalArgumentException("Quartz's tables hold "
                + wanted.map(name -> "nothing of scheduler '" + name + "', only of ")
                        .orElse("several schedulers: ")
                + String.join(", ", names) + ". Choose one with --quartz-scheduler");
    }

    private static String join(String table, String alias, String key) {
        return "LEFT JOIN {}TABLE x ON x.SCHED_NAME = t.SCHED_NAME AND x.KEY_NAME = t.KEY_NAME AND x.KEY_GROUP = t.KEY_GROUP "
                .replace("x", alias)
                .replace("KEY", key)
                .replace("TABLE", table);
    }

    private record Queries(Connection connection, String prefix) {
        List<Row> table(String table, String order, String scheduler) throws SQLException {
            return rows("SELECT * FROM {}" + table + " WHERE SCHED_NAME = ? ORDER BY " + order, scheduler);
        }

        List<Row> rows(String sql, String... values) throws SQLException {
            try (PreparedStatement query = connection.prepareStatement(sql.replace("{}", prefix))) {
                for (int i = 0; i < values.length; i++) {
                    query.setString(i + 1, values[i]);
                }
                try (ResultSet result = query.executeQuery()) {
                    List<Row> rows = new ArrayList<>();
                    while (result.next()) {
                        rows.add(new Row(result));
                    }
                    return rows;
                }
            }
        }
    }
}

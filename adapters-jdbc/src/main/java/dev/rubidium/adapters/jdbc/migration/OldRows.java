package dev.rubidium.adapters.jdbc.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.json.RunJson;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.sql.SQLException;

/** Reads the columns that several old tables have. */
final class OldRows {
    static final String OCCURRENCE = "occurrence_id, trigger_group, trigger_name, planned_at, attempt, cause";

    /** Picks the rows whose trigger is one that the scheduler made itself. */
    static final Sql RESERVED_NAME = Sql.of(
            "SUBSTRING(trigger_name, 1, ?) = ?", TriggerKey.RESERVED_PREFIX.length(), TriggerKey.RESERVED_PREFIX);

    private OldRows() {}

    static TriggerKey triggerKey(Row row) throws SQLException {
        String group = row.text();
        return new TriggerKey(row.text(), group);
    }

    static JobKey jobKey(Row row) throws SQLException {
        String group = row.text();
        return new JobKey(row.text(), group);
    }

    static Occurrence occurrence(Row row) throws SQLException {
        return new Occurrence(
                row.text(),
                triggerKey(row),
                row.time(),
                row.integer(),
                RunJson.CAUSES.find(row.integer()).orElse(Occurrence.Cause.SCHEDULE));
    }

    /** A limit's key: {@code L} and its name, or {@code J} and its job's group and name with the byte 255 between. */
    static LimitKey limit(byte[] bytes) {
        if (bytes.length > 0 && bytes[0] == 'L') {
            return new LimitKey.Named(text(bytes, 1, bytes.length));
        }
        for (int i = 1; i < bytes.length && bytes[0] == 'J'; i++) {
            if (bytes[i] == (byte) 0xff) {
                return new LimitKey.OfJob(new JobKey(text(bytes, i + 1, bytes.length), text(bytes, 1, i)));
            }
        }
        throw new IllegalArgumentException("Unknown limit '" + text(bytes, 0, bytes.length) + "'");
    }

    static String defect(RuntimeException cause) {
        return "The stored row cannot be read: " + cause.getMessage();
    }

    private static String text(byte[] bytes, int from, int until) {
        return new String(bytes, from, until - from, UTF_8);
    }
}

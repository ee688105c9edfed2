package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.json.RunJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Grid;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The columns that several tables have. */
final class KeyColumns {
    static final Columns<JobKey> JOB = Columns.of("job_group, job_name", KeyColumns::write);
    static final Columns<TriggerKey> TRIGGER = Columns.of("trigger_group, trigger_name", KeyColumns::write);

    /** UTF-8 never has this byte, so it can part two names, and it sorts after whatever follows a prefix. */
    static final byte NOT_TEXT = (byte) 0xff;

    private KeyColumns() {}

    static JobKey job(Row row) throws SQLException {
        String group = row.text();
        return new JobKey(row.text(), group);
    }

    static TriggerKey trigger(Row row) throws SQLException {
        String group = row.text();
        return new TriggerKey(row.text(), group);
    }

    /** The cause only describes a run, so an unknown one does not make its row unusable. */
    static Occurrence.Cause cause(Row row) throws SQLException {
        return RunJson.CAUSES.find(row.integer()).orElse(Occurrence.Cause.SCHEDULE);
    }

    /** NULL for a time that is the usual one. A column that is NULL in every row of a batch is sent only once. */
    static @Nullable Instant unless(Instant time, Instant usual) {
        return time.equals(usual) ? null : time;
    }

    /** Sorts after every name that starts with the prefix, and before every later name. */
    static byte[] pastPrefix(String prefix) {
        byte[] text = prefix.getBytes(UTF_8);
        return ByteBuffer.allocate(text.length + 1).put(text).put(NOT_TEXT).array();
    }

    private static void write(Key key, Grid row) {
        row.add(key.group(), key.name());
    }
}

package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.json.RunJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Grid;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The columns that several tables have. */
final class KeyColumns {
    static final Columns<JobKey> JOB = Columns.of("job_group, job_name", KeyColumns::write);
    static final Columns<TriggerKey> TRIGGER = Columns.of("trigger_group, trigger_name", KeyColumns::write);
    static final Columns<FiringId> FIRING = Columns.of("node, firing", (id, row) -> row.add(id.node(), id.sequence()));
    static final Columns<Occurrence> OCCURRENCE = Columns.of(
            "occurrence_id, trigger_group, trigger_name, planned_at, attempt, cause",
            (occurrence, row) -> row.add(
                    occurrence.id(),
                    occurrence.trigger().group(),
                    occurrence.trigger().name(),
                    occurrence.plannedTime(),
                    occurrence.attempt(),
                    RunJson.CAUSES.of(occurrence.cause())));

    /** UTF-8 never has this byte, so it can part two names, and it sorts after whatever follows a prefix. */
    private static final byte NOT_TEXT = (byte) 0xff;

    private KeyColumns() {}

    static JobKey job(Row row) throws SQLException {
        String group = row.text();
        return new JobKey(row.text(), group);
    }

    static TriggerKey trigger(Row row) throws SQLException {
        String group = row.text();
        return new TriggerKey(row.text(), group);
    }

    static FiringId firing(Row row) throws SQLException {
        return new FiringId(row.number(), row.number());
    }

    /** The cause only describes a run, so an unknown one does not make its row unusable. */
    static Occurrence occurrence(Row row) throws SQLException {
        return new Occurrence(
                row.text(),
                trigger(row),
                row.time(),
                row.integer(),
                RunJson.CAUSES.find(row.integer()).orElse(Occurrence.Cause.SCHEDULE));
    }

    /** One column for both kinds of limit: {@code L} and the name, or {@code J} and the job's key. None is empty. */
    static byte[] limitBytes(@Nullable LimitKey key) {
        if (key instanceof LimitKey.OfJob limit) {
            byte[] group = pastPrefix("J" + limit.job().group());
            byte[] name = limit.job().name().getBytes(UTF_8);
            return ByteBuffer.allocate(group.length + name.length)
                    .put(group)
                    .put(name)
                    .array();
        }
        return (key instanceof LimitKey.Named named ? "L" + named.name() : "").getBytes(UTF_8);
    }

    static LimitKey limit(byte[] bytes) {
        if (bytes.length > 0 && bytes[0] == 'L') {
            return new LimitKey.Named(text(bytes, 1, bytes.length));
        }
        for (int i = 1; i < bytes.length && bytes[0] == 'J'; i++) {
            if (bytes[i] == NOT_TEXT) {
                return new LimitKey.OfJob(new JobKey(text(bytes, i + 1, bytes.length), text(bytes, 1, i)));
            }
        }
        throw new IllegalArgumentException("Unknown limit '" + text(bytes, 0, bytes.length) + "'");
    }

    /** Sorts after every name that starts with the prefix, and before every later name. */
    static byte[] pastPrefix(String prefix) {
        byte[] text = prefix.getBytes(UTF_8);
        return ByteBuffer.allocate(text.length + 1).put(text).put(NOT_TEXT).array();
    }

    private static String text(byte[] bytes, int from, int until) {
        return new String(bytes, from, until - from, UTF_8);
    }

    private static void write(Key key, Grid row) {
        row.add(key.group(), key.name());
    }
}

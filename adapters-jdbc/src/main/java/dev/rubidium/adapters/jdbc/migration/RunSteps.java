package dev.rubidium.adapters.jdbc.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.TriggerState;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries the firings and the carriers over as runs, by the rules of {@link RunConversion}. */
final class RunSteps {
    static final Step FIRINGS = Step.of("runs that were cut off", OldTable.FIRINGS, RunSteps::copyFirings);

    /** A complete carrier has fired or is a remnant. Either way its firing is the run. */
    static final Step CARRIERS = Step.of(
            "waiting runs",
            OldTable.TRIGGERS,
            Sql.of("? AND state <> ?", OldRows.RESERVED_NAME, OldTrigger.STATES.of(TriggerState.COMPLETE)),
            RunSteps::copyCarriers);

    private static final Logger LOG = LoggerFactory.getLogger(RunSteps.class);

    private final Step.Target target;
    private final RunConversion conversion;
    private final Map<String, StoredRun> taken;
    private final ChangeSet changes = new ChangeSet();
    private final Map<String, byte[]> unreadable = new HashMap<>();

    private RunSteps(Step.Target target, List<OldOccurrence> owed) {
        StoreTransaction store = target.store();
        this.target = target;
        this.conversion = new RunConversion(
                store.jobs(each(owed, OldOccurrence::job)),
                store.triggers(each(owed, old -> old.occurrence().trigger())),
                store.pausedGroups());
        this.taken = new HashMap<>(store.runs(each(owed, old -> old.stored().id())));
    }

    private static void copyFirings(Page page, Step.Target target) throws SQLException {
        List<OldFiring> firings = page.read(OldFiring.COLUMNS, OldFiring::read);
        Set<TriggerKey> sources = new HashSet<>(each(firings, OldFiring::firedBy));
        sources.addAll(each(firings, OldFiring::remnantKey));
        Map<TriggerKey, StoredTrigger> oldTriggers = oldTriggers(sources, target);
        RunSteps runs =
                new RunSteps(target, firings.stream().map(OldFiring::owed).toList());
        for (OldFiring firing : firings) {
            if (runs.isFree(firing.owed())) {
                byte[] data = firing.unreadableData();
                runs.add(runs.conversion.claimed(firing, oldTriggers), data == null ? null : asMaps(data));
            }
        }
        runs.write();
    }

    private static void copyCarriers(Page page, Step.Target target) throws SQLException {
        List<OldTrigger> carriers = page.read(OldTrigger.COLUMNS, OldTrigger.reader());
        RunSteps runs =
                new RunSteps(target, carriers.stream().map(OldTrigger::owed).toList());
        for (OldTrigger carrier : carriers) {
            if (runs.isFree(carrier.owed())) {
                runs.add(runs.conversion.waiting(carrier), carrier.unreadable());
            }
        }
        runs.write();
    }

    /** 0.1.0 could backfill an occurrence while it ran. The cut-off attempt is kept: it is recovered or reported. */
    private boolean isFree(OldOccurrence owed) {
        if (taken.containsKey(owed.stored().id())) {
            LOG.warn(
                    "Scheduler {}: occurrence {} of job {} was owed twice, and is now one run. If the history shows it"
                            + " as lost, retry it",
                    target.name(),
                    owed.stored().id(),
                    owed.job());
            return false;
        }
        return true;
    }

    private void add(StoredRun run, byte @Nullable [] unreadableData) {
        taken.put(run.id(), run);
        changes.runs().insert(run);
        if (unreadableData != null) {
            unreadable.put(run.id(), unreadableData);
        }
    }

    private void write() throws SQLException {
        conversion.writeTriggers(changes.triggers());
        target.store().apply(changes);
        for (Map.Entry<String, byte[]> run : unreadable.entrySet()) {
            Statements.execute(
                    target.connection(),
                    Sql.of(
                            "UPDATE rb_runs SET user_data = ?, data_weight = ? WHERE scheduler = ? AND run_id = ?",
                            run.getValue(),
                            run.getValue().length,
                            target.scheduler(),
                            run.getKey()));
        }
    }

    /** A firing stored its bare data, and a run stores it as one of its maps. */
    private static byte[] asMaps(byte[] data) {
        byte[] start = "{\"data\":".getBytes(UTF_8);
        return ByteBuffer.allocate(start.length + data.length + 1)
                .put(start)
                .put(data)
                .put((byte) '}')
                .array();
    }

    /** Firings are as few as the work that was in hand, so each key can have a query of its own. */
    private static Map<TriggerKey, StoredTrigger> oldTriggers(Set<TriggerKey> keys, Step.Target target)
            throws SQLException {
        Map<TriggerKey, StoredTrigger> found = new HashMap<>();
        Row.Reader<OldTrigger> reader = OldTrigger.reader();
        for (TriggerKey key : keys) {
            Sql query = Sql.of(
                    "SELECT " + OldTrigger.COLUMNS_WITHOUT_DATA + " FROM " + OldTable.TRIGGERS.name()
                            + " WHERE scheduler = ? AND trigger_group = ? AND trigger_name = ?",
                    target.scheduler(),
                    key.group(),
                    key.name());
            Statements.first(target.connection(), query, reader).ifPresent(old -> found.put(key, old.stored()));
        }
        return found;
    }

    private static <T, K> Set<K> each(List<T> rows, Function<T, K> key) {
        return rows.stream().map(key).collect(Collectors.toSet());
    }
}

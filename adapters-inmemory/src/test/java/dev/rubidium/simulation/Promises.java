package dev.rubidium.simulation;

import dev.rubidium.application.context.StaleReadException;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Shows every command and commit to the checkers, and keeps the first breach that one of them finds. */
final class Promises {
    /** One command on its way. */
    static final class Call {
        private final Command command;
        private List<TrackedRun.Attempt> ruledOut;

        Call(Command command) {
            this.command = command;
        }
    }

    private final World world;
    private final Ledger ledger = new Ledger(this);
    private final Keys keys = new Keys(this);
    private final Pauses pauses = new Pauses(this);
    private final Members members;
    private final Starts starts;
    private final Map<JobKey, StoredJob> jobs = new HashMap<>();
    private final Map<TriggerKey, StoredTrigger> triggers = new HashMap<>();
    private AssertionError breach;

    Promises(World world) {
        this.world = world;
        this.members = new Members(world);
        this.starts = new Starts(world, this);
    }

    Call began(Command command) {
        pauses.began(command);
        return new Call(command);
    }

    /** Checks a commit, which a call or else a duty has made, and says whether it changed any work. */
    boolean committed(SimulatedNode writer, Call call, List<ChangeSet> changes) {
        if (changes.stream().allMatch(Commit::isEmpty)) {
            return false;
        }
        Commit commit =
                stored(store -> Commit.of(writer, call == null ? Command.HARMLESS : call.command, changes, store));
        members.committed(commit);
        if (!commit.changesWork()) {
            return false;
        }
        world.trace(commit);
        if (call != null && (call.ruledOut == null || call.command instanceof Command.DeleteJob)) {
            takeEffect(call);
        }
        try {
            ledger.committed(commit);
            keys.committed(commit);
            commit.triggers().forEach((key, row) -> triggers.compute(key, (same, old) -> row));
            commit.jobs().forEach(this::jobWritten);
            pauses.committed(commit);
        } catch (RuntimeException unforeseen) {
            fail("the checkers cannot follow a commit", unforeseen);
        }
        return true;
    }

    void returned(Call call, SimulatedNode node) {
        if (call.command instanceof Command.Hold hold) {
            boolean holds = pauses.returned(hold.pause());
            call.ruledOut = attemptsOf(ledger.owed().stream().filter(run -> holds && pauses.covers(hold.pause(), run)));
        } else if (call.ruledOut == null) {
            takeEffect(call);
        }
        starts.stopped(call.ruledOut, call.command, node);
    }

    void errorReported(String message, Throwable cause) {
        boolean injected = cause == null
                || cause instanceof StaleReadException
                || String.valueOf(cause.getMessage()).startsWith("injected");
        if (!injected || message.contains("ERROR") || message.contains("not stored")) {
            fail(message, cause);
        }
    }

    /** Notes a breach, since the services would swallow an error that was thrown at them. */
    void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            fail(otherwise.get(), null);
        }
    }

    void fail(String message, Throwable cause) {
        if (breach == null) {
            breach = new AssertionError(world.now() + " " + message + (cause == null ? "" : ": " + cause), cause);
        }
    }

    void throwIfBroken() {
        if (breach != null) {
            throw breach;
        }
    }

    /** Reads the store with no fault in between. */
    <T> T stored(Function<StoreReader, T> read) {
        return world.soundStore().read(read);
    }

    StoredJob job(JobKey key) {
        return jobs.get(key);
    }

    StoredTrigger trigger(TriggerKey key) {
        return triggers.get(key);
    }

    Ledger ledger() {
        return ledger;
    }

    Keys keys() {
        return keys;
    }

    Pauses pauses() {
        return pauses;
    }

    Members members() {
        return members;
    }

    Starts starts() {
        return starts;
    }

    /** A command counts from its first write, even if its caller never hears of that. */
    private void takeEffect(Call call) {
        keys.apply(call.command);
        Stream<TrackedRun> named = ledger.apply(call.command).stream();
        // A deletion that finds no job is no news to the runs that an earlier one left.
        call.ruledOut = attemptsOf(named.filter(run -> !run.jobDeleted));
    }

    private static List<TrackedRun.Attempt> attemptsOf(Stream<TrackedRun> runs) {
        return runs.map(run -> run.attempt).filter(Objects::nonNull).toList();
    }

    private void jobWritten(JobKey key, StoredJob row) {
        jobs.compute(key, (same, old) -> row);
        require(
                row != null
                        || (ledger.owed().stream().noneMatch(run -> run.job.equals(key) && !run.jobDeleted)
                                && triggers.values().stream()
                                        .noneMatch(trigger -> trigger.jobKey().equals(key))),
                () -> "job " + key + " went before its triggers and runs");
    }
}

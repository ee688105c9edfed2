package dev.rubidium.application.node;

import dev.rubidium.Inspecting;
import dev.rubidium.ListenerManager;
import dev.rubidium.Pausing;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.SchedulerState;
import dev.rubidium.Scheduling;
import dev.rubidium.ShutdownReport;
import dev.rubidium.Snapshot;
import dev.rubidium.application.command.Calendars;
import dev.rubidium.application.command.Deletions;
import dev.rubidium.application.command.Limits;
import dev.rubidium.application.command.ManualRuns;
import dev.rubidium.application.command.Restoration;
import dev.rubidium.application.command.SchedulingCommands;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.history.Tally;
import dev.rubidium.application.inspect.Queries;
import dev.rubidium.application.pause.PauseCommands;
import dev.rubidium.application.run.JobTypes;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.query.Health;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The scheduler: one node's services, assembled. Making one starts no thread and does not touch the store. */
public final class SchedulerNode extends DelegatingScheduler {
    private final NodeContext node;
    private final JobTypes jobTypes;
    private final Transactions transactions;
    private final Scheduling scheduling;
    private final Pausing pausing;
    private final Inspecting inspecting;
    private final Engine engine;
    private final Lifecycle lifecycle;
    private final NodeHooks hooks;

    /** A node in standby. */
    public SchedulerNode(NodeParts parts) {
        this(parts, NodeHooks.NONE);
    }

    /** The same, with hooks into its life. */
    public SchedulerNode(NodeParts parts, NodeHooks hooks) {
        this.hooks = hooks;
        this.jobTypes = parts.jobTypes();
        this.node = NodeContext.create(
                parts.settings(), parts.store(), parts.time(), parts.seed(), jobTypes::names, parts.driver());
        Tally tally = new Tally(node);
        this.transactions = Transactions.of(node, tally::add, this::recall);
        this.scheduling = new SchedulingCommands(node, transactions, jobTypes);
        this.pausing = new PauseCommands(node, transactions);
        this.engine = new Engine(node, parts, this, transactions, tally);
        this.inspecting = new Queries(node, engine.begunRuns());
        this.lifecycle = new Lifecycle(node, engine, hooks);
    }

    @Override
    public SchedulerSettings settings() {
        return node.settings();
    }

    @Override
    public SchedulerState state() {
        return lifecycle.state();
    }

    @Override
    public void start() {
        hooks.beforeUse(this);
        hooks.beforeStart(this);
        lifecycle.start();
    }

    @Override
    public void standby() {
        lifecycle.standby();
    }

    @Override
    public ShutdownReport shutdown(Duration deadline) {
        return lifecycle.shutdown(deadline);
    }

    @Override
    public ListenerManager listenerManager() {
        return node.listeners();
    }

    @Override
    public Scheduling within(Connection connection) {
        return new SchedulingCommands(node, usable(transactions).within(connection), jobTypes);
    }

    @Override
    public void addCalendar(String name, Calendar calendar, boolean replace) {
        usable(transactions).run(work -> Calendars.add(work, name, calendar, replace));
    }

    @Override
    public boolean deleteCalendar(String name) {
        return usable(transactions).call(work -> Calendars.delete(work, name));
    }

    @Override
    public void setLimit(String name, int maxRuns) {
        usable(transactions).run(work -> Limits.set(work, name, maxRuns));
    }

    @Override
    public boolean removeLimit(String name) {
        return usable(transactions).call(work -> Limits.remove(work, name));
    }

    @Override
    public boolean interrupt(JobKey job) {
        return usable(engine).cancellations().interrupt(job);
    }

    @Override
    public boolean interrupt(FiringId run) {
        return usable(engine).cancellations().interrupt(run);
    }

    @Override
    public boolean cancelRun(String id) {
        return usable(engine).cancellations().cancel(id);
    }

    @Override
    public Occurrence retry(RunId run) {
        return usable(transactions).call(work -> ManualRuns.rerun(work, run));
    }

    @Override
    public int backfill(TriggerKey trigger, Instant from, Instant to) {
        return usable(transactions).call(work -> ManualRuns.backfill(work, trigger, from, to));
    }

    @Override
    public void clear() {
        new Deletions(node, usable(transactions)).clear();
    }

    @Override
    public Snapshot.Result restore(Snapshot snapshot) {
        snapshot.jobs().forEach(job -> jobTypes.learn(job.type()));
        return usable(transactions).call(work -> Restoration.restore(work, snapshot));
    }

    @Override
    public Health health() {
        if (state() == SchedulerState.SHUT_DOWN) {
            return new Health(
                    false, false, 0, Duration.ZERO, Set.of(), 0, 0, 0, List.of("The scheduler has been shut down"));
        }
        return engine.health();
    }

    @Override
    Scheduling scheduling() {
        return usable(scheduling);
    }

    @Override
    Pausing pausing() {
        return usable(pausing);
    }

    @Override
    Inspecting inspecting() {
        return usable(inspecting);
    }

    private void recall(Predicate<StoredRun> which) {
        engine.workers().recall(which);
    }

    private <T> T usable(T service) {
        lifecycle.requireUsable();
        hooks.beforeUse(this);
        return service;
    }
}

package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Secrets;
import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.query.Health;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import picocli.CommandLine.Command;

/** Says whether work is getting done, in words and in its exit code. */
@Command(name = "health", description = "Say whether work is getting done. Exits 0 if UP, 1 if DEGRADED, 3 if DOWN.")
public final class HealthCommand extends ClientCommand {
    /** A store that cannot be reached is part of this command's answer. */
    @Override
    protected void reach(Scheduler scheduler) {}

    @Override
    protected int run(Scheduler scheduler) {
        Health health = scheduler.health();
        List<String> problems = health.problems().stream().map(Secrets::hide).toList();
        Duration overdue = health.oldestOverdue();
        String figures = ": %s, %s, %s"
                .formatted(
                        Formats.count(health.liveNodes(), "live node"),
                        Formats.count(health.runningJobs(), "running job"),
                        overdue.isZero()
                                ? "nothing overdue"
                                : "the oldest due work is " + DurationText.brief(overdue) + " late");
        done(
                health.status() + (health.storeReachable() ? figures : ""),
                new Json()
                        .with("status", health.status())
                        .with("storeReachable", health.storeReachable())
                        .with("liveNodes", health.liveNodes())
                        .with("runningJobs", health.runningJobs())
                        .with("oldestOverdueMillis", health.oldestOverdue())
                        .with("unknownJobTypes", new TreeSet<>(health.unknownJobTypes()))
                        .with("problems", problems));
        if (!wantsJson()) {
            problems.forEach(problem -> terminal().say("  " + problem));
        }
        return switch (health.status()) {
            case UP -> Exit.DONE;
            case DEGRADED -> Exit.REFUSED;
            case DOWN -> Exit.NO_STORE;
        };
    }
}

package dev.rubidium.benchmarks.scenario;

import static dev.rubidium.benchmarks.contestant.Contestant.DB_SCHEDULER;
import static dev.rubidium.benchmarks.contestant.Contestant.QUARTZ;
import static dev.rubidium.benchmarks.contestant.Contestant.RUBIDIUM;
import static dev.rubidium.benchmarks.contestant.Contestant.SPRING;

import dev.rubidium.benchmarks.dashboard.PageTimes;
import dev.rubidium.benchmarks.dashboard.Reading;
import dev.rubidium.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** Every scenario, with its sizes and targets. */
public final class Scenarios {
    /** How many future triggers, and how many runs in the history, the {@code scale} scenario works beside. */
    public static final int FILLED_ROWS = 1_000_000;

    private static final int LARGEST_BURST = 200_000;

    /** Ten times the items may cost each item this little more before the verb counts as outgrowing its work. */
    private static final double RATE_KEPT = 0.7;

    /** The same for a verb whose work does not grow with the store at all. */
    private static final double SPEED_KEPT = 0.5;

    private Scenarios() {}

    /** What runs when no scenario is named. */
    public static List<Scenario> standard() {
        return List.of(
                Scenario.named("burst-recoverable")
                        .runs("firings", Workload.BURST_RECOVERABLE, LARGEST_BURST, RUBIDIUM, DB_SCHEDULER, QUARTZ)
                        .compares("firings", DB_SCHEDULER, 4)
                        .compares("firings", QUARTZ),
                Scenario.named("burst")
                        .runs("firings", Workload.BURST, LARGEST_BURST, RUBIDIUM, DB_SCHEDULER, QUARTZ)
                        .compares("firings", DB_SCHEDULER, 2)
                        .compares("firings", QUARTZ, 20),
                Scenario.named("recurring")
                        .runs("concurrent", Workload.RECURRING, 10_000, RUBIDIUM, QUARTZ)
                        .runs("non-concurrent", Workload.RECURRING_NON_CONCURRENT, 10_000, RUBIDIUM, QUARTZ)
                        .compares("concurrent", QUARTZ, 15)
                        .compares("non-concurrent", QUARTZ, 15),
                Scenario.named("cluster")
                        .runs("one node", Workload.BURST, LARGEST_BURST, RUBIDIUM)
                        .runs(
                                "three nodes",
                                Workload.BURST_ON_THREE_NODES,
                                LARGEST_BURST,
                                RUBIDIUM,
                                DB_SCHEDULER,
                                QUARTZ)
                        .compares("three nodes", DB_SCHEDULER, 2)
                        .compares("three nodes", QUARTZ)
                        .compares("three nodes", RUBIDIUM, "one node", 0.8),
                Scenario.named("memory")
                        .runs("firings", Workload.MEMORY, 1_000_000, RUBIDIUM, QUARTZ)
                        .compares("firings", QUARTZ, 3)
                        .compares("firings, heap per trigger", QUARTZ, 1),
                Scenario.named("lateness")
                        .runs("at 100/s", Workload.LATENESS, 100, RUBIDIUM, QUARTZ, DB_SCHEDULER)
                        .runs("at 2,000/s", Workload.LATENESS, 2_000, RUBIDIUM)
                        .compares("at 100/s, p99", QUARTZ)
                        .compares("at 2,000/s, p99", DB_SCHEDULER, "at 100/s, p99", 1.0)
                        .compares("at 100/s, p99", DB_SCHEDULER)
                        .bounds("at 100/s, early", 0)
                        .bounds("at 2,000/s, early", 0),
                Scenario.named("schedule")
                        .runs("jobs", Workload.SCHEDULE, 100_000, RUBIDIUM, QUARTZ)
                        .compares("jobs, single calls", QUARTZ, 2)
                        .compares("jobs, bulk", QUARTZ, 10),
                Scenario.named("cron")
                        .runs("next time", Workload.CRON, 0, RUBIDIUM, QUARTZ, SPRING)
                        .compares("next time", QUARTZ, 15)
                        .compares("next time", SPRING, 5),
                Scenario.named("scale")
                        .runs("empty tables", Workload.BURST_IN_SMALL_HEAP, LARGEST_BURST, RUBIDIUM)
                        .runs("filled tables", Workload.BURST_ON_FILLED_TABLES, LARGEST_BURST, RUBIDIUM)
                        .compares("filled tables", RUBIDIUM, "empty tables", 0.8));
    }

    /** The standard ones, and those that run only when named. */
    public static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>(standard());
        all.add(verbs());
        all.add(dashboard());
        all.add(Scenario.named("acquisition").runs("one firing", Workload.ACQUISITION, 0, RUBIDIUM));
        return all;
    }

    /** Quartz gets less work wherever the whole would take it minutes or hours. */
    private static Scenario verbs() {
        Scenario verbs = Scenario.named("verbs")
                .runs("group", Workload.GROUP_VERBS, 20_000, RUBIDIUM)
                .runs("group", Workload.GROUP_VERBS, 2_000, QUARTZ)
                .runs("history", Workload.HISTORY, 100_000, RUBIDIUM)
                .runs("recovery", Workload.RECOVERY, 10_000, RUBIDIUM)
                .runs("recovery", Workload.RECOVERY, 1_000, QUARTZ)
                .runs("misfires", Workload.MISFIRES, 100_000, RUBIDIUM)
                .runs("misfires", Workload.MISFIRES, 1_000, QUARTZ)
                .runs("non-concurrent job", Workload.ONE_NON_CONCURRENT_JOB, 10_000, RUBIDIUM)
                .runs("non-concurrent job", Workload.ONE_NON_CONCURRENT_JOB, 300, QUARTZ)
                .runs("file store", Workload.FILE_STORE, 20_000, RUBIDIUM)
                .runs("file store", Workload.FILE_STORE, 2_000, QUARTZ)
                .runs("start-up", Workload.START_UP, 100_000, RUBIDIUM)
                .runs("start-up", Workload.START_UP, 5_000, QUARTZ)
                .runs("idle", Workload.IDLE, 1_000, RUBIDIUM, QUARTZ)
                .bounds("idle, statements", 5)
                .bounds("idle, CPU", 2);
        for (String verb : List.of(
                "group, pause",
                "group, list",
                "group, resume",
                "group, delete",
                "recovery",
                "misfires",
                "non-concurrent job",
                "file store",
                "start-up")) {
            verbs = verbs.compares(verb + ", large", QUARTZ, 1)
                    .compares(verb + ", small", QUARTZ, 1)
                    .compares(
                            verb + ", large",
                            RUBIDIUM,
                            verb + ", small",
                            verb.equals("start-up") ? SPEED_KEPT : RATE_KEPT);
        }
        return verbs.compares("history, large", RUBIDIUM, "history, small", SPEED_KEPT);
    }

    /** A page may take three times as long on the large tables, and an open dashboard may cost a burst a tenth. */
    private static Scenario dashboard() {
        Scenario dashboard = Scenario.named("dashboard")
                .runs("small", Workload.DASHBOARD_PAGES, PageTimes.SMALL, RUBIDIUM)
                .runs("large", Workload.DASHBOARD_PAGES, FILLED_ROWS, RUBIDIUM)
                .runs("burst", Workload.WATCHED_BURST, LARGEST_BURST, RUBIDIUM)
                .compares("burst, watched", RUBIDIUM, "burst, unwatched", 0.9);
        for (Reading reading : Reading.all()) {
            dashboard = dashboard.compares("large, " + reading.name(), RUBIDIUM, "small, " + reading.name(), 1.0 / 3);
        }
        return dashboard;
    }
}

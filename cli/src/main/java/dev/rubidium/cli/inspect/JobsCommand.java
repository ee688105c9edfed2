package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.process.CommandJob;
import dev.rubidium.cli.store.Pages;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.monitoring.NextRun;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobInfo;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists jobs, each with its state, its next time and how its last run ended. */
@Command(name = "jobs", description = "List jobs, with their next time and last outcome.")
public final class JobsCommand extends ListCommand<JobsCommand.Row> {
    @Parameters(arity = "0..1", paramLabel = "PREFIX", description = "Only names that start with this.")
    String prefix = "";

    @Option(names = "--group", paramLabel = "GROUP", description = "Only this group.")
    @Nullable
    String group;

    /**
     * What is shown of a job. It is judged by the first page of its triggers and of its owed runs, so that a job with a
     * million of them lists as quickly as any.
     */
    record Row(
            JobInfo job,
            List<Pause> pauses,
            Map<TriggerState, Long> states,
            boolean moreTriggers,
            Page<OwedRun> owed,
            Optional<Instant> next,
            Optional<Run> lastRun) {

        static Row read(Scheduler scheduler, JobInfo job) {
            Page<TriggerInfo> triggers = scheduler.triggers(TriggerQuery.all().ofJob(job.key()));
            Page<OwedRun> owed = scheduler.owedRuns(OwedRunQuery.all().ofJob(job.key()));
            return new Row(
                    job,
                    scheduler.pausesOn(job.key()),
                    triggers.items().stream()
                            .collect(Collectors.groupingBy(TriggerInfo::state, TreeMap::new, Collectors.counting())),
                    triggers.hasMore(),
                    owed,
                    NextRun.among(triggers, owed).map(NextRun::time),
                    scheduler.history(HistoryQuery.all().ofJob(job.key()).limit(1)).items().stream()
                            .findFirst()
                            .map(run -> run.keeping(null, null)));
        }

        String describeOwed() {
            return owed.items().isEmpty() ? "" : owed.items().size() + (owed.hasMore() ? "+" : "");
        }

        String describeStates() {
            return states().entrySet().stream()
                            .map(entry -> entry.getValue() + " " + Words.of(entry.getKey()))
                            .collect(Collectors.joining(", "))
                    + (moreTriggers ? ", and more" : "");
        }

        String describeWork() {
            List<String> command = CommandJob.commandOf(job.detail());
            return job.defect()
                    .map(defect -> "unreadable: " + defect)
                    .orElse(
                            command.isEmpty()
                                    ? job.detail().type().name()
                                    : command.stream()
                                            .map(word -> word.contains(" ") ? "'" + word + "'" : word)
                                            .collect(Collectors.joining(" ")));
        }
    }

    JobsCommand() {
        super("jobs", 100);
    }

    @Override
    Stream<Row> items(Scheduler scheduler) {
        JobQuery query = JobQuery.all().nameStartsWith(prefix);
        return Pages.jobs(scheduler, group == null ? query : query.inGroups(GroupMatcher.groupEquals(group)))
                .map(job -> Row.read(scheduler, job));
    }

    @Override
    Table<Row> table(Scheduler scheduler) {
        return new Table<Row>()
                .column("JOB", row -> row.job().key())
                .column("STATE", row -> row.pauses().isEmpty() ? "active" : "paused")
                .column("TRIGGERS", Row::describeStates)
                .column("OWED", Row::describeOwed)
                .column("NEXT", Row::next)
                .column("LAST RUN", row -> row.lastRun().map(Run::endedAt))
                .column("OUTCOME", row -> row.lastRun().map(run -> Words.of(run.outcome())))
                .column("RUNS", row -> Table.brief(row.describeWork()));
    }

    @Override
    Json json(Row row, Scheduler scheduler) {
        JobDetail job = row.job().detail();
        return Json.named(job.key())
                .with("type", job.type())
                .with("description", job.description())
                .with("concurrent", job.concurrent())
                .with("recover", job.requestsRecovery())
                .with("timeoutMillis", job.timeout())
                .with("limit", job.limit())
                .with("data", job.data().asMap())
                .with("metadata", job.metadata().asMap())
                .with("paused", row.job().paused())
                .with("pauses", row.pauses())
                .with("defect", row.job().defect())
                .with("triggerStates", row.states())
                .with("moreTriggers", row.moreTriggers())
                .with("owedRuns", row.owed().items().size())
                .with("moreOwedRuns", row.owed().hasMore())
                .with("nextFireTime", row.next())
                .with("lastRun", row.lastRun().map(HistoryCommand::describe));
    }
}

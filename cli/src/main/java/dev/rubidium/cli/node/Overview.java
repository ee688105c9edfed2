package dev.rubidium.cli.node;

import dev.rubidium.cli.jobsfile.JobsFile;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Shows what a jobs file schedules. */
final class Overview {
    private record Row(JobKey job, Optional<Trigger> trigger) {}

    private Overview() {}

    static String counts(JobsFile file) {
        return Formats.count(file.jobs().size(), "job") + ", "
                + Formats.count(file.triggers().size(), "trigger");
    }

    static void print(Terminal terminal, JobsFile file, Function<TriggerKey, String> next) {
        List<Row> rows = new ArrayList<>();
        for (JobsFile.DeclaredJob job : file.jobs()) {
            job.triggers().forEach(declared -> rows.add(new Row(job.detail().key(), Optional.of(declared.trigger()))));
            if (job.triggers().isEmpty()) {
                rows.add(new Row(job.detail().key(), Optional.empty()));
            }
        }
        if (!rows.isEmpty()) {
            new Table<Row>()
                    .column("JOB", Row::job)
                    .column(
                            "TRIGGER",
                            row -> row.trigger().map(trigger -> trigger.key().name()))
                    .column("NEXT", row -> row.trigger().map(Trigger::key).map(next))
                    .column(
                            "SCHEDULE",
                            row -> row.trigger().map(Formats::schedule).orElse("on demand"))
                    .print(terminal, rows);
        }
    }
}

package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.value.DurationText;
import java.time.Duration;
import java.time.Instant;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Lists the members of the cluster. */
@Command(name = "nodes", description = "List the nodes of the cluster.")
public final class NodesCommand extends ListCommand<NodesCommand.Row> {
    enum State {
        LIVE,
        STANDBY,
        SILENT
    }

    record Row(Member member, Instant now) {
        State state() {
            return !member.isLive(now) ? State.SILENT : member.standby() ? State.STANDBY : State.LIVE;
        }

        SortedSet<String> jobTypes() {
            return new TreeSet<>(member.jobTypes());
        }
    }

    NodesCommand() {
        super("nodes", 0);
    }

    @Override
    Stream<Row> items(Scheduler scheduler) {
        Instant now = scheduler.now();
        return scheduler.nodes().stream().map(member -> new Row(member, now));
    }

    @Override
    Table<Row> table(Scheduler scheduler) {
        return new Table<Row>()
                .column("NODE", row -> row.member().name())
                .column("STATE", row -> Words.of(row.state()))
                .column("JOINED", row -> row.member().joinedAt())
                .column(
                        "CHECKED IN",
                        row -> DurationText.brief(Duration.between(row.member().checkedInAt(), row.now())) + " ago")
                .column("LEASE", row -> row.member().lease())
                .column("JOB TYPES", row -> Table.brief(String.join(", ", row.jobTypes())));
    }

    @Override
    Json json(Row row, Scheduler scheduler) {
        return new Json()
                .with("id", Long.toHexString(row.member().id()))
                .with("name", row.member().name())
                .with("state", row.state())
                .with("joinedAt", row.member().joinedAt())
                .with("checkedInAt", row.member().checkedInAt())
                .with("leaseMillis", row.member().lease())
                .with("jobTypes", row.jobTypes());
    }
}

package dev.rubidium.cli.node;

import dev.rubidium.SchedulerListener;
import dev.rubidium.cli.terminal.Formats;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.occurrence.Occurrence;

/** Prints one line for each run, once its end is stored. */
final class RunLog implements SchedulerListener {
    private final Terminal terminal;

    RunLog(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void runRecorded(Run run) {
        Occurrence occurrence = run.occurrence();
        StringBuilder line =
                new StringBuilder(Formats.time(run.endedAt()) + "  " + run.job() + "  " + Words.of(run.outcome()));
        switch (run.outcome()) {
            case MISSED -> line.append(' ').append(Formats.count(run.missed(), "run"));
            case LOST -> line.append(" on ").append(run.node());
            case VETOED -> {}
            default -> line.append(" in ").append(DurationText.brief(run.duration()));
        }
        line.append("  (planned ").append(Formats.time(occurrence.plannedTime()));
        if (occurrence.cause() != Occurrence.Cause.SCHEDULE) {
            line.append(", ").append(Words.of(occurrence.cause()));
        }
        if (occurrence.attempt() > 1) {
            line.append(", attempt ").append(occurrence.attempt());
        }
        line.append(')');
        if (run.detail() != null) {
            line.append("  ").append(Names.shorten(Formats.error(run.detail()), 300));
        }
        terminal.say(line.toString());
    }
}

package dev.rubidium.quartz.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.cli.RubidiumCommand;
import dev.rubidium.cli.terminal.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Collectors;

/** What a command printed, and its exit code. */
record Outcome(int code, String out, String err) {
    static Outcome of(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out, true), new PrintWriter(err, true));
        int code = RubidiumCommand.execute(
                terminal, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Outcome(code, out.toString(), err.toString());
    }

    String succeeded() {
        assertThat(code).as(err).isZero();
        return out;
    }

    String refused() {
        assertThat(code).as(out).isNotZero();
        return err;
    }

    /** The lines under one heading of the report. */
    String section(String heading) {
        return (out + err)
                .lines()
                .dropWhile(line -> !line.startsWith(heading))
                .takeWhile(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }
}

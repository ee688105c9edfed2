package dev.rubidium.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rubidium.cli.terminal.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What one command printed, and its exit code. */
record Result(int code, String out, String err) {
    /** Runs a command in this process. */
    static Result of(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = RubidiumCommand.execute(new Terminal(new PrintWriter(out, true), new PrintWriter(err, true)), args);
        return new Result(code, out.toString(), err.toString());
    }

    String succeeded() {
        assertThat(code).as("%s", this).isZero();
        return out;
    }

    String failed(int expected) {
        assertThat(code).as("%s", this).isEqualTo(expected);
        assertThat(err).doesNotContain("\tat ", "    at ");
        return err;
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(succeeded());
    }
}

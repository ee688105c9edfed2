package dev.rubidium.cli.process;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.Consumer;

/** Passes a program's output on line by line and keeps its end, in bounded memory however much there is. */
final class Output {
    private static final int TAIL_LENGTH = 2000;
    private static final int LONGEST_LINE = 16_384;

    /** A child left in the background can hold the pipe open for ever. */
    private static final Duration DRAIN_TIME = Duration.ofMillis(500);

    private final Consumer<String> lines;
    private final Thread reader;
    private final StringBuilder tail = new StringBuilder();

    private Output(Process process, Consumer<String> lines) {
        this.lines = lines;
        this.reader = new Thread(() -> read(process), "rubidium-output-" + process.pid());
    }

    static Output of(Process process, Consumer<String> lines) {
        Output output = new Output(process, lines);
        output.reader.setDaemon(true);
        output.reader.start();
        return output;
    }

    /** The end of the output, worded to follow a message; empty if there was none. Call it once the program has ended. */
    String tail() throws InterruptedException {
        reader.join(DRAIN_TIME.toMillis());
        synchronized (tail) {
            String text =
                    tail.substring(Math.max(0, tail.length() - TAIL_LENGTH)).strip();
            return text.isEmpty() ? "" : ". Its output ended with:\n" + text;
        }
    }

    private void read(Process process) {
        StringBuilder line = new StringBuilder();
        try (Reader output = process.inputReader(StandardCharsets.UTF_8)) {
            for (int next = output.read(); next >= 0; next = output.read()) {
                if (next != '\n' && next != '\r') {
                    line.append((char) next);
                }
                if (next == '\n' || next == '\r' || line.length() >= LONGEST_LINE) {
                    pass(line);
                }
            }
        } catch (IOException e) {
            line.append(" (the rest cannot be read: ").append(e.getMessage()).append(')');
        }
        pass(line);
    }

    private void pass(StringBuilder line) {
        if (line.isEmpty()) {
            return;
        }
        synchronized (tail) {
            tail.append(line).append('\n');
            if (tail.length() > 2 * TAIL_LENGTH) {
                tail.delete(0, tail.length() - TAIL_LENGTH);
            }
        }
        lines.accept(line.toString());
        line.setLength(0);
    }
}

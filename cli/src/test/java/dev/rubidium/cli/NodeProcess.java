package dev.rubidium.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rubidium.cli.terminal.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The command line in a JVM of its own, working in a folder. */
final class NodeProcess implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Path out;
    private final Path err;

    NodeProcess(Path folder, Map<String, String> environment, String... args) throws IOException {
        out = Files.createTempFile(folder, "out", ".log");
        err = Files.createTempFile(folder, "err", ".log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                RubidiumCommand.class.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeAll(Secrets.VARIABLES);
        builder.environment().putAll(environment);
        process = builder.start();
    }

    static org.awaitility.core.ConditionFactory eventually() {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50));
    }

    /** Waits until the node has printed each of the texts, and returns all that it has. */
    String awaitOutput(String... texts) throws IOException {
        eventually().until(() -> !process.isAlive() || Arrays.stream(texts).allMatch(Files.readString(out)::contains));
        assertThat(Files.readString(out))
                .as("with errors: %s", Files.readString(err))
                .contains(texts);
        return Files.readString(out);
    }

    void sendSigterm() {
        process.toHandle().destroy();
    }

    Result awaitExit() throws IOException {
        eventually().until(() -> !process.isAlive());
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    Result stop() throws IOException {
        sendSigterm();
        return awaitExit();
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}

package dev.rubidium.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An application decides how Rubidium is loaded, and with which versions of their shared libraries. */
class HostApplicationTest {
    /** Stores a job whose data has a name beyond Jackson's default limit, runs it, and reads the dashboard. */
    private static final String PROGRAM = """
            package shop;

            import com.google.inject.Guice;
            import dev.rubidium.*;
            import dev.rubidium.bootstrap.DashboardExtension;
            import dev.rubidium.bootstrap.SchedulerBuilder;
            import dev.rubidium.guice.*;
            import java.util.concurrent.CompletableFuture;

            public class Shop implements Job {
                static final String NAME = "n".repeat(60_000);
                static final CompletableFuture<Object> RAN = new CompletableFuture<>();

                public void execute(JobExecutionContext run) {
                    RAN.complete(run.mergedData().asMap().get(NAME));
                }

                public static void main(String[] store) throws Exception {
                    Guice.createInjector(new InMemoryStoreModule()).getInstance(Scheduler.class).close();
                    DashboardExtension extension = DashboardExtension.onPort(0);
                    try (Scheduler scheduler = SchedulerBuilder.newScheduler().store(store[0]).extension(extension).build()) {
                        scheduler.scheduleJob(
                                JobBuilder.newJob(Shop.class).usingJobData(NAME, "ink").build(),
                                TriggerBuilder.newTrigger().build());
                        scheduler.start();
                        System.out.println("Sold " + RAN.get());
                        var dashboard = extension.dashboard().orElseThrow();
                        for (String path : new String[] {"", "metrics", "assets/htmx.js"}) {
                            var request = dashboard.url().resolve(path).toURL().openConnection();
                            request.setRequestProperty("Authorization", "Bearer " + dashboard.token());
                            request.getInputStream().transferTo(System.out);
                        }
                    }
                }
            }
            """;

    private static final String[] ALL_WORKED = {"Sold ink", "</html>", "rubidium_workers{", "version:\"2."};

    @TempDir
    Path folder;

    @Test
    void itWorksWithTheJacksonAndPrometheusOfAnOlderSpringBootAndAnotherHtmx() throws Exception {
        List<String> libraries = new ArrayList<>(ownLibraries());
        assertThat(libraries.removeIf(jar -> jar.matches(".*(jackson|prometheus)-[^/]*\\.jar")))
                .isTrue();
        libraries.removeIf(jar -> jar.contains("webjars"));
        try (Stream<Path> imposed = Files.list(Path.of("target/imposed-libraries"))) {
            imposed.forEach(jar -> libraries.add(0, jar.toString()));
        }

        compile("-cp", path(libraries), source("Shop.java", PROGRAM));

        assertThat(run("-cp", path(libraries), "shop.Shop", "file:" + folder.resolve("store")))
                .contains(ALL_WORKED);
    }

    @Test
    void itWorksOnTheModulePathWithTheDescriptorThatTheManualShows() throws Exception {
        List<String> libraries = ownLibraries();
        assumeTrue(libraries.stream().allMatch(entry -> entry.endsWith(".jar")), "Only packaged jars are modules");
        String descriptor =
                Files.readString(Path.of("../docs/embedding.md")).replaceFirst("(?s).*\n(open module .*?}).*", "$1");

        compile("-p", path(libraries), source("Shop.java", PROGRAM), source("module-info.java", descriptor));

        try (TestDatabase database = TestDatabases.fresh()) {
            for (String store : List.of("file:" + folder.resolve("store"), database.url())) {
                assertThat(run("-p", path(libraries), "-m", "shop/shop.Shop", store))
                        .contains(ALL_WORKED);
            }
        }
    }

    private static List<String> ownLibraries() throws IOException {
        return List.of(Files.readString(Path.of("target/own-libraries.txt")).split(File.pathSeparator, -1));
    }

    private String path(List<String> libraries) throws IOException {
        return Stream.concat(Stream.of(classes()), libraries.stream()).collect(Collectors.joining(File.pathSeparator));
    }

    private String classes() throws IOException {
        return Files.createDirectories(folder.resolve("classes")).toString();
    }

    private String source(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private void compile(String... arguments) throws IOException {
        String[] all = Stream.concat(Stream.of("-proc:none", "-d", classes()), Stream.of(arguments))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, all))
                .isZero();
    }

    private String run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(90, TimeUnit.SECONDS) && process.exitValue() == 0)
                    .as(Files.readString(output))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(output);
    }
}

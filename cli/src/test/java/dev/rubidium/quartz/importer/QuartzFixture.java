package dev.rubidium.quartz.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.testdb.TestDatabase;
import dev.rubidium.testdb.TestDatabases;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A MySQL database with Quartz's tables. */
final class QuartzFixture implements AutoCloseable {
    private final TestDatabase database = TestDatabases.fresh();

    /** The script is that of 2.5.2. Older jars ship none, and their tables have the same columns. */
    QuartzFixture() throws IOException, SQLException {
        try (InputStream script =
                org.quartz.Job.class.getResourceAsStream("impl/jdbcjobstore/tables_mysql_innodb.sql")) {
            execute(new String(script.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.matches("(#|DROP|CREATE INDEX).*"))
                    .collect(Collectors.joining("\n")));
        }
    }

    String url() {
        return database.url();
    }

    void execute(String statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url() + "&allowMultiQueries=true");
                Statement statement = connection.createStatement()) {
            statement.execute(statements.strip());
        }
    }

    List<String> column(String query, int index) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(index));
            }
            return values;
        }
    }

    List<String> checksums() throws SQLException {
        List<String> tables = column("SHOW TABLES LIKE 'QRTZ%'", 1);
        assertThat(tables).hasSize(11);
        return column("CHECKSUM TABLE " + String.join(", ", tables), 2);
    }

    /** Runs {@link RealQuartz} in Paris with that version of Quartz and no other, and returns what it printed. */
    List<String> quartz(String version, String task, boolean clustered, Path log)
            throws IOException, InterruptedException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> entry.matches(".*quartz-[\\d.]+jar") && !entry.contains(version)
                        ? "target/old-quartz/quartz-" + version + ".jar"
                        : entry)
                .collect(Collectors.joining(File.pathSeparator));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.timezone=Europe/Paris",
                        "-Dorg.terracotta.quartz.skipUpdateCheck=true",
                        "-D" + RandomTriggers.COUNT + "=" + Integer.getInteger(RandomTriggers.COUNT, 250),
                        "-cp",
                        classPath,
                        RealQuartz.class.getName(),
                        task,
                        url(),
                        String.valueOf(clustered))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES) && process.exitValue() == 0)
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readAllLines(log);
    }

    @Override
    public void close() {
        database.close();
    }
}

package dev.rubidium.benchmarks.neighbours;

import dev.rubidium.benchmarks.jvm.ChildJvm;
import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each neighbour a node in a JVM of its own, and kills that when the watch is over.
 *
 * @param longestWatch in place of each neighbour's own
 * @param logs the folder for the nodes' logs
 */
record NeighboursRun(PrivateServer server, @Nullable Duration longestWatch, Path logs, Consumer<String> progress) {

    List<Observation> run(List<Neighbour> neighbours, double scale) throws SQLException, InterruptedException {
        List<Observation> observations = new ArrayList<>();
        Map<String, List<Neighbour>> families = new LinkedHashMap<>();
        neighbours.stream()
                .filter(neighbour -> !neighbour.mostlyWaits())
                .forEach(neighbour -> families.computeIfAbsent(neighbour.family(), any -> new ArrayList<>())
                        .add(neighbour));
        for (List<Neighbour> family : families.values()) {
            try (TestDatabase shared = server.newDatabase()) {
                for (Neighbour neighbour : family) {
                    observations.addAll(watchAlone(neighbour, scale, shared));
                }
            }
        }
        observations.addAll(watch(neighbours.stream()
                .filter(Neighbour::mostlyWaits)
                .map(neighbour -> orders(neighbour, scale, server.newDatabase()))
                .toList()));
        observations.sort(Comparator.comparing(Observation::neighbour));
        return observations;
    }

    private List<Observation> watchAlone(Neighbour neighbour, double scale, TestDatabase database)
            throws SQLException, InterruptedException {
        if (neighbour.crowd != null) {
            progress.accept("Filling to %,d triggers".formatted(neighbour.size(scale)));
            Fill.to(neighbour.size(scale), neighbour.crowd, database);
        }
        if (neighbour == Neighbour.SAVED_DATA) {
            server.execute("SET GLOBAL max_allowed_packet = " + GreedyJobs.PACKET_BYTES);
        }
        try {
            return watch(List.of(orders(neighbour, scale, database)));
        } finally {
            server.execute("SET GLOBAL max_allowed_packet = DEFAULT");
        }
    }

    private Stage.Orders orders(Neighbour neighbour, double scale, TestDatabase database) {
        Duration watch = Objects.requireNonNullElse(longestWatch, neighbour.longestWatch());
        return new Stage.Orders(neighbour, neighbour.size(scale), database.url(), watch.toMillis());
    }

    /** No watch begins until every JVM has warmed up. */
    private List<Observation> watch(List<Stage.Orders> together) throws SQLException, InterruptedException {
        Map<Stage.Orders, ChildJvm> nodes = new LinkedHashMap<>();
        List<Observation> observations = new ArrayList<>();
        try {
            for (Stage.Orders orders : together) {
                progress.accept("Watching %s at %,d".formatted(orders.neighbour(), orders.size()));
                ChildJvm node = launch(orders);
                nodes.put(orders, node);
                node.send(orders);
            }
            nodes.values().forEach(node -> node.receive(String.class));
            nodes.values().forEach(node -> node.send("go"));
            nodes.forEach((orders, node) -> observations.add(observation(orders, node)));
        } finally {
            nodes.values().forEach(ChildJvm::kill);
        }
        observations.forEach(seen -> progress.accept(NeighboursReport.oneLine(seen)));
        letServerSettle();
        return observations;
    }

    private ChildJvm launch(Stage.Orders orders) {
        return new ChildJvm(
                NodeMain.class,
                List.of(
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Dorg.slf4j.simpleLogger.showDateTime=true",
                        "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
                        "-Dorg.slf4j.simpleLogger.logFile="
                                + logs.resolve(orders.neighbour() + "-" + orders.size() + ".log")));
    }

    private static Observation observation(Stage.Orders orders, ChildJvm node) {
        try {
            return node.receive(Observation.class);
        } catch (IllegalStateException ended) {
            return Observation.failed(orders.neighbour(), orders.size(), String.valueOf(ended.getMessage()));
        }
    }

    /** Waits until what the killed nodes left is rolled back, and frees the disk of the binary log. */
    private void letServerSettle() throws SQLException, InterruptedException {
        try (Connection connection = server.connectAsAdministrator();
                Statement sql = connection.createStatement()) {
            while (hasTransactions(sql)) {
                // The server refreshes that table only after it has gone unread for 100 ms.
                Thread.sleep(200);
            }
            sql.execute("FLUSH BINARY LOGS");
            sql.execute("PURGE BINARY LOGS BEFORE NOW() + INTERVAL 1 MINUTE");
        }
    }

    private static boolean hasTransactions(Statement sql) throws SQLException {
        try (ResultSet rows =
                sql.executeQuery("SELECT 1 FROM information_schema.innodb_trx WHERE trx_rows_modified > 0")) {
            return rows.next();
        }
    }
}

package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.SchedulerException;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes sure that no node of 0.1.0 is alive, in any scheduler of the database. */
final class LiveNodes {
    private static final Logger LOG = LoggerFactory.getLogger(LiveNodes.class);

    /** A start waits this long for a lease to run out, so that it need not be repeated after a node was killed. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

    private static final Duration POLL = Duration.ofMillis(100);

    private record Node(String scheduler, long id, String name, Duration lease, Instant checkedInAt) {
        Duration leaseLeft(Instant now) {
            return Duration.between(Times.later(now, checkedInAt), checkedInAt.plus(lease));
        }

        @Override
        public String toString() {
            return "node " + name + " of scheduler " + scheduler;
        }
    }

    private LiveNodes() {}

    /** Returns once every lease has run out. Throws as soon as a node checks in. */
    static void requireNone(Connection connection, Supplier<Instant> clock) throws SQLException {
        List<Node> first = withLease(connection, clock.get());
        if (first.isEmpty()) {
            return;
        }
        Instant now = clock.get();
        Duration wait =
                Collections.max(first.stream().map(node -> node.leaseLeft(now)).toList());
        if (wait.compareTo(LONGEST_WAIT) > 0) {
            throw refusal(first, " If they were killed, their leases run out in " + wait.toSeconds() + " s.");
        }
        LOG.info("Waiting up to {} s to see whether Rubidium 0.1.0 still runs here: {}", wait.toSeconds() + 1, first);
        long end = System.nanoTime() + wait.toNanos();
        for (List<Node> nodes = first; !nodes.isEmpty() && System.nanoTime() - end <= 0; ) {
            LockSupport.parkNanos(POLL.toNanos());
            nodes = withLease(connection, clock.get());
            if (!first.containsAll(nodes)) {
                throw refusal(nodes, "");
            }
        }
    }

    private static List<Node> withLease(Connection connection, Instant now) throws SQLException {
        List<Node> nodes = Statements.list(
                connection,
                Sql.of("""
                        SELECT scheduler_name, m.node, node_name, lease, checked_in_at
                        FROM rb_scheduler_state m JOIN rb_schedulers s ON s.id = m.scheduler
                        JOIN rb_check_ins c ON c.scheduler = m.scheduler AND c.node = m.node
                        WHERE checked_in_at + lease >= ? ORDER BY scheduler_name, node_name""", now),
                row -> new Node(row.text(), row.number(), row.text(), Duration.ofMillis(row.number()), row.time()));
        connection.rollback();
        return nodes;
    }

    private static SchedulerException refusal(List<Node> nodes, String more) {
        return new SchedulerException("The database must be migrated from schema version 1, but Rubidium 0.1.0 still"
                + " runs on it: "
                + Names.shorten(nodes.stream().map(Node::toString).collect(Collectors.joining(", ")), 500)
                + ". Nothing was changed. Stop every 0.1.0 node of every scheduler in this database, and try again."
                + more);
    }
}

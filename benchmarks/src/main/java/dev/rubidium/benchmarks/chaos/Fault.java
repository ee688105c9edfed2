package dev.rubidium.benchmarks.chaos;

import dev.rubidium.testdb.PrivateServer;
import dev.rubidium.testdb.TcpProxy;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What can be done to a node or the database. Each fault mends itself. */
enum Fault {
    KILL("kill -9 of a node"),
    FREEZE("SIGSTOP of a node"),
    STOP("graceful stop of a node"),
    CUT("connections cut"),
    REFUSE("connections refused"),
    SWALLOW("packets swallowed"),
    LOSE_COMMIT_REPLIES("replies to commits lost"),
    KILL_DATABASE("kill -9 of the database"),
    RESTART_DATABASE("restart of the database"),
    READ_ONLY_DATABASE("database read-only");

    private static final int REPLIES_LOST = 10;

    private final String description;

    Fault(String description) {
        this.description = description;
    }

    boolean hitsDatabase() {
        return this == KILL_DATABASE || this == RESTART_DATABASE || this == READ_ONLY_DATABASE;
    }

    /** Whether the server is not told, so that it keeps the locks of a transaction that the node had begun. */
    boolean leavesLocks() {
        return this == FREEZE || this == SWALLOW;
    }

    /** Does the damage, and returns once it is mended. Those faults that last take the given time. */
    void inflict(Host host, PrivateServer server, Duration length) throws InterruptedException {
        TcpProxy network = host.network();
        switch (this) {
            case KILL -> between(host::kill, Duration.ZERO, host::start);
            case FREEZE -> between(() -> host.signal("STOP"), length, () -> host.signal("CONT"));
            case STOP -> between(host::stopGracefully, Duration.ZERO, host::start);
            case CUT -> network.cut();
            case REFUSE -> between(network::refuse, length, network::heal);
            case SWALLOW -> between(network::swallow, length, network::heal);
            case LOSE_COMMIT_REPLIES -> between(() -> loseCommitReplies(network), Duration.ZERO, network::heal);
            case KILL_DATABASE -> between(server::kill, Duration.ZERO, server::restart);
            case RESTART_DATABASE -> server.restart();
            case READ_ONLY_DATABASE -> between(() -> server.setReadOnly(true), length, () -> server.setReadOnly(false));
        }
    }

    private static void between(Runnable damage, Duration length, Runnable repair) throws InterruptedException {
        damage.run();
        Thread.sleep(length.toMillis());
        repair.run();
    }

    private static void loseCommitReplies(TcpProxy network) {
        for (int lost = 0; lost < REPLIES_LOST; lost++) {
            String table = lost % 2 == 0 ? "rb_first_claims" : "rb_run_history";
            network.dropNextCommitReply(sql -> sql.contains("INSERT INTO " + table))
                    .thenApply(dropped -> true)
                    .completeOnTimeout(false, 500, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    @Override
    public String toString() {
        return description;
    }
}

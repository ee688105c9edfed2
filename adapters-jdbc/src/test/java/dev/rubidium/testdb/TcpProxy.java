package dev.rubidium.testdb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A loopback proxy between a client and its database, which counts statements and breaks connections on request. To
 * <em>cut</em> is to close both ends. To <em>swallow</em> is to drop all traffic and tell neither end, as a dead network
 * does. Thread-safe.
 */
public final class TcpProxy implements AutoCloseable {
    private enum Mode {
        FORWARD,
        REFUSE,
        SWALLOW
    }

    private record CommitTrap(Predicate<String> transaction, CompletableFuture<Void> sprung) {}

    private final JdbcUrl target;
    private final ServerSocket listener;
    private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();
    private final AtomicLong statements = new AtomicLong();
    private final AtomicLong packets = new AtomicLong();
    private final List<Consumer<String>> observers = new CopyOnWriteArrayList<>();
    private volatile Mode mode = Mode.FORWARD;
    private volatile String announcedVersion;
    private long packetsUntilFault;
    private Consumer<ProxiedConnection> fault;
    private CommitTrap commitTrap;

    TcpProxy(JdbcUrl target) {
        this.target = target;
        try {
            listener = new ServerSocket(0, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ProxiedConnection.inBackground("proxy-accept", this::acceptUntilClosed);
    }

    /** Greets new clients with this version in place of the server's, as ProxySQL does. */
    public void announceVersion(String version) {
        announcedVersion = version;
    }

    String announcedVersion() {
        return announcedVersion;
    }

    /** The database's JDBC URL, through this proxy. */
    public String url() {
        return target.onLoopback(listener.getLocalPort()).text();
    }

    /** Cuts every open connection. New ones still work. */
    public void cut() {
        connections.forEach(ProxiedConnection::cut);
    }

    /** Cuts every connection, open or new, until {@link #heal()}. */
    public synchronized void refuse() {
        mode = Mode.REFUSE;
        cut();
    }

    /** Swallows every connection, open or new, until {@link #heal()}. */
    public synchronized void swallow() {
        mode = Mode.SWALLOW;
        connections.forEach(ProxiedConnection::swallow);
    }

    /** Forwards again and disarms waiting faults. Swallowed connections are cut, since they may have lost bytes. */
    public synchronized void heal() {
        mode = Mode.FORWARD;
        fault = null;
        commitTrap = null;
        connections.stream().filter(ProxiedConnection::isSwallowed).forEach(ProxiedConnection::cut);
    }

    /**
     * Lets the nth client packet from now (1 is the next) reach the server, and cuts its connection in place of the
     * reply. The result completes when that packet is seen.
     */
    public CompletableFuture<Void> cutAfterPacket(int nth) {
        return afterPacket(nth, ProxiedConnection::cutAtReply);
    }

    /** Like {@link #cutAfterPacket}, but swallows that connection from the reply on. */
    public CompletableFuture<Void> swallowAfterPacket(int nth) {
        return afterPacket(nth, ProxiedConnection::swallow);
    }

    /** Lets the next COMMIT take effect and cuts its connection in place of the reply. */
    public CompletableFuture<Void> dropNextCommitReply() {
        return dropNextCommitReply(transaction -> true);
    }

    /** The same for the next transaction whose statements, one a line, pass the test. */
    public synchronized CompletableFuture<Void> dropNextCommitReply(Predicate<String> transaction) {
        commitTrap = new CommitTrap(transaction, new CompletableFuture<>());
        return commitTrap.sprung();
    }

    /** Statements sent so far, COMMIT and the driver's own included. */
    public long statementCount() {
        return statements.get();
    }

    /** Packets that clients have sent so far, logins and pings included. */
    public long packetCount() {
        return packets.get();
    }

    /** Shows the observer each later statement before the server sees it. An observer that blocks holds it back. */
    public void onStatement(Consumer<String> observer) {
        observers.add(observer);
    }

    /** The statements, of any connection, that were sent while the action ran. */
    public List<String> statementsDuring(Runnable action) {
        Queue<String> seen = new ConcurrentLinkedQueue<>();
        Consumer<String> observer = seen::add;
        observers.add(observer);
        try {
            action.run();
        } finally {
            observers.remove(observer);
        }
        return List.copyOf(seen);
    }

    private synchronized CompletableFuture<Void> afterPacket(int nth, Consumer<ProxiedConnection> action) {
        if (nth < 1) {
            throw new IllegalArgumentException("Packets count from 1, not " + nth);
        }
        CompletableFuture<Void> happened = new CompletableFuture<>();
        packetsUntilFault = nth;
        fault = action.andThen(connection -> happened.complete(null));
        return happened;
    }

    synchronized void sawPacket(ProxiedConnection connection) {
        packets.incrementAndGet();
        if (fault != null && --packetsUntilFault == 0) {
            fault.accept(connection);
            fault = null;
        }
    }

    void sawStatement(String sql) {
        statements.incrementAndGet();
        observers.forEach(observer -> observer.accept(sql));
    }

    synchronized void sawCommit(ProxiedConnection connection, CharSequence transaction) {
        if (commitTrap != null && commitTrap.transaction().test(transaction.toString())) {
            connection.cutAtReply();
            commitTrap.sprung().complete(null);
            commitTrap = null;
        }
    }

    void ended(ProxiedConnection connection) {
        connections.remove(connection);
    }

    private void acceptUntilClosed() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException closedOrServerDown) {
                // The client, if there was one, has been cut off.
            }
        }
    }

    private synchronized void admit(Socket client) throws IOException {
        if (mode == Mode.REFUSE) {
            client.close();
            return;
        }
        ProxiedConnection connection = new ProxiedConnection(this, client);
        connections.add(connection);
        if (mode == Mode.SWALLOW) {
            connection.swallow();
        } else {
            connection.connect(target.host(), target.port());
        }
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        refuse();
    }
}

package dev.rubidium.adapters.jdbc.connection;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import com.zaxxer.hikari.pool.ProxyConnection;
import dev.rubidium.SchedulerException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pool of the store's own, which starts when it is first used. Each connection is set up once, when it is opened. */
public final class OwnPool implements Source {
    /** The server ends a silent session, so an unused connection is pinged this many times within that silence. */
    private static final int PINGS_PER_IDLE_DEADLINE = 3;

    private final Connector connector;
    private final int size;
    private final DetectedDialect dialect;
    private final Deadlines deadlines;
    private volatile @Nullable HikariDataSource pool;
    private boolean closed;

    /** Of at most so many connections. */
    public OwnPool(Connector connector, int size, DetectedDialect dialect, Deadlines deadlines) {
        this.connector = connector;
        this.size = size;
        this.dialect = dialect;
        this.deadlines = deadlines;
    }

    /** A connection stays in the mode of its last work, so a series of transactions or of reads never switches it. */
    @Override
    public Link borrow(boolean autoCommit) throws SQLException {
        HikariDataSource started = pool;
        Connection lent = (started != null ? started : start()).getConnection();
        try {
            // HikariCP would undo a switch that it saw.
            Connection physical = lent.unwrap(Connection.class);
            if (physical.getAutoCommit() != autoCommit) {
                physical.setAutoCommit(autoCommit);
            }
            return new Link(physical, lent);
        } catch (SQLException | RuntimeException e) {
            discard(lent);
            throw e;
        }
    }

    @Override
    public Optional<Link> borrowBesideCaller() throws SQLException {
        return Optional.of(borrow(true));
    }

    private synchronized HikariDataSource start() throws SQLException {
        if (closed) {
            throw new SQLException("The store is closed");
        }
        if (pool == null) {
            HikariConfig config = new HikariConfig() {
                /** Validation would switch off a keepalive of less than 30 s. */
                @Override
                public void validate() {
                    super.validate();
                    setKeepaliveTime(deadlines.idle().toMillis() / PINGS_PER_IDLE_DEADLINE);
                }
            };
            config.setPoolName("rubidium");
            // Hikari never sees the URL, so it cannot log a password.
            config.setDataSource(new ConnectorDataSource(answer -> open(answer, deadlines.idle()), deadlines.answer()));
            config.setMaximumPoolSize(size);
            config.setMinimumIdle(Math.min(3, size));
            config.setConnectionTimeout(deadlines.answer().toMillis());
            config.setValidationTimeout(1000);
            try {
                pool = new HikariDataSource(config);
            } catch (HikariPool.PoolInitializationException e) {
                if (e.getCause() instanceof SchedulerException refusal) {
                    throw refusal;
                }
                throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getMessage(), e);
            }
        }
        return pool;
    }

    private Connection open(Duration answer, Duration idle) throws SQLException {
        Link link = new Link(connector.connect(answer));
        try {
            link.answerWithin(answer);
            dialect.setUp(link, deadlines.lockWait(), idle, true);
            return link.connection();
        } catch (SQLException | RuntimeException e) {
            Eviction.evict(link.connection());
            throw e;
        }
    }

    @Override
    public Link reserve() throws SQLException {
        return new Link(open(deadlines.checkIn(), Deadlines.RESERVED_IDLE));
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public void discard(Connection lent) {
        HikariDataSource started = pool;
        if (started != null && lent instanceof ProxyConnection) {
            started.evictConnection(lent);
            // Whatever broke this one has most likely broken the others.
            started.getHikariPoolMXBean().softEvictConnections();
        } else {
            Eviction.evict(lent);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.close();
        }
        connector.close();
    }
}

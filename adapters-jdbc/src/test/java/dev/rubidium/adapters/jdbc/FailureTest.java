package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.inBackground;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mysql.cj.jdbc.MysqlDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.testdb.TcpProxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailureTest {
    private static final SchedulerSettings BRISK = SETTINGS.withLease(Duration.ofSeconds(1));
    private static final Set<TriggerKey> A = Set.of(row("a").key());
    private static final Set<TriggerKey> B = Set.of(row("b").key());

    @Test
    void everyCallEndsWhenTheNetworkSwallowsPacketsAndWorksAgainAfterwards() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            MysqlDataSource withoutTimeouts = new MysqlDataSource();
            withoutTimeouts.setUrl(proxy.url());
            List<JdbcStore> kinds = List.of(JdbcStore.url(proxy.url()), JdbcStore.dataSource(withoutTimeouts));
            List<Supplier<?>> calls = new ArrayList<>();
            for (JdbcStore kind : kinds) {
                JobStore store = box.open(kind, BRISK);
                calls.add(() -> store.transact(StoreTransaction::now));
                calls.add(() -> store.read(StoreReader::now));
                calls.add(() -> store.checkIn(1, TYPES, false));
            }
            assertThat(calls).allMatch(call -> call.get() != null);
            for (JdbcStore kind : kinds) {
                JobStore unopened = box.open(kind, BRISK);
                calls.add(() -> unopened.read(StoreReader::now));
            }

            proxy.swallow();
            for (CompletableFuture<?> call :
                    calls.stream().map(Sandbox::inBackground).toList()) {
                assertThatThrownBy(call::join).hasCauseInstanceOf(StoreException.class);
            }

            proxy.heal();
            calls.forEach(call ->
                    await().atMost(Duration.ofSeconds(40)).ignoreExceptions().until(() -> call.get() != null));
        }
    }

    @Test
    void aCommitWhoseAnswerIsLostHasAnUnknownOutcome() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            TcpProxy proxy = box.proxy();
            JobStore store = box.open(JdbcStore.url(proxy.url()), SETTINGS);
            store.read(StoreReader::now);
            var unused = proxy.dropNextCommitReply();

            assertThatThrownBy(() -> write(store, changes -> changes.triggers().insert(row("a"))))
                    .isInstanceOf(OutcomeUnknownException.class);

            Map<TriggerKey, StoredTrigger> stored = store.read(reader -> reader.triggers(A));
            assertThat(stored).hasSize(1);
        }
    }

    @Test
    void aClientFrozenInATransactionLosesItsLocksAndCannotCommit() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            JobStore frozen = box.open(JdbcStore.url(box.url), BRISK);
            JobStore other = box.open(JdbcStore.url(box.url), BRISK);
            write(frozen, changes -> changes.triggers().insert(row("a")));
            List<StoredTrigger> taken = new ArrayList<>();

            assertThatThrownBy(() -> frozen.transact(transaction -> {
                        transaction.lockTriggers(A, LockMode.WAIT);
                        taken.addAll(other.transact(waiter ->
                                waiter.lockTriggers(A, LockMode.WAIT).rows().values()));
                        return transaction.now();
                    }))
                    .isInstanceOf(StoreException.class);

            assertThat(taken).containsExactly(row("a"));
        }
    }

    @Test
    void aDeadlockIsRetriedAndCounted() throws SQLException {
        try (Sandbox box = new Sandbox(Product.MYSQL_8_4)) {
            JobStore store = box.open();
            write(store, changes -> Stream.of("a", "b").map(Sandbox::row).forEach(changes.triggers()::insert));
            CountDownLatch bothHoldOne = new CountDownLatch(2);

            List<CompletableFuture<Integer>> rivals = Stream.of(List.of(A, B), List.of(B, A))
                    .map(order -> inBackground(() -> store.transact(transaction -> {
                        transaction.lockTriggers(order.get(0), LockMode.WAIT);
                        bothHoldOne.countDown();
                        await().until(() -> bothHoldOne.getCount() == 0);
                        return transaction
                                .lockTriggers(order.get(1), LockMode.WAIT)
                                .rows()
                                .size();
                    })))
                    .toList();

            assertThat(rivals).map(CompletableFuture::join).containsExactly(1, 1);
            assertThat(store.deadlockRetries()).isPositive();
        }
    }

    @OnEveryDatabase
    void aSharedPoolGetsItsConnectionBackAsItWasAndCannotStarveTheCheckIn(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            HikariDataSource pool = box.closing(new HikariDataSource());
            pool.setJdbcUrl(box.url);
            pool.setMaximumPoolSize(2);
            pool.setConnectionInitSql(product == Product.H2 ? "SET LOCK_TIMEOUT 77" : "SET wait_timeout = 77");
            JobStore store = box.open(JdbcStore.dataSource(pool), SETTINGS);
            write(
                    store,
                    changes -> changes.members()
                            .insert(new Member(1, "node", SETTINGS.lease(), START, START, TYPES, false)));

            try (Connection last = pool.getConnection();
                    Connection untouched = DriverManager.getConnection(box.url)) {
                assertThat(store.checkIn(1, TYPES, true).members())
                        .extracting(Member::standby)
                        .containsExactly(true);
                assertThat(number(last, product == Product.H2 ? "SELECT LOCK_TIMEOUT()" : "SELECT @@wait_timeout"))
                        .isEqualTo(77);
                assertThat(last.getTransactionIsolation()).isEqualTo(untouched.getTransactionIsolation());
            }
            store.close();
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        }
    }

    @OnEveryDatabase
    void anInterruptedThreadCanUseTheStoreAndStaysInterrupted(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            JobStore store = box.open();

            assertThat(inBackground(() -> {
                                Thread.currentThread().interrupt();
                                write(store, changes -> changes.triggers().insert(row("a")));
                                return Thread.interrupted();
                            })
                            .join())
                    .isTrue();
        }
    }
}

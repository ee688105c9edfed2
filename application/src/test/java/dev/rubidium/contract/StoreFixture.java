package dev.rubidium.contract;

import dev.rubidium.SchedulerSettings;
import dev.rubidium.application.duty.ManualClock;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A scheduler name that nothing has used, a stopped clock, and stores whose lock order is checked. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class StoreFixture {
    /** Midnight on a Monday. */
    static final Instant START = Instant.parse("2030-01-07T00:00:00Z");

    /** Names that a careless collation, escape or encoding would merge or mangle, in the order that all must keep. */
    static final List<String> AWKWARD_NAMES = List.of(
            " cust",
            "100%",
            "CUST-AB",
            "cust-Ab",
            "cust-aB",
            "cust-ab",
            "cust-ab ",
            "cust-\u00e4b",
            "cust\\ab",
            "cust_ab",
            "e\u0301",
            "o'; DROP TABLE x; --",
            "\u00e9",
            "\u65e5".repeat(Names.MAX_LENGTH),
            "\uff21",
            "\ud83d\ude00",
            "\ud83d\ude01");

    final ManualClock clock = new ManualClock(START);
    final SchedulerSettings named = SchedulerSettings.defaults().withName("contract-" + UUID.randomUUID());

    private final List<LockOrderStore> stores = new ArrayList<>();
    private JobStoreFactory factory;

    /** How far the store's clock is ahead of the nodes'. */
    volatile Duration storeClockError = Duration.ZERO;

    private final TimeSource storeClock = new TimeSource() {
        @Override
        public Instant now() {
            return clock.now().plus(storeClockError);
        }

        @Override
        public long monotonicMicros() {
            return clock.monotonicMicros();
        }
    };

    @RegisterExtension
    final BeforeEachCallback findsTheStore = context -> factory = context.getRequiredTestInstances()
            .findInstance(StoreContract.class)
            .orElseThrow()
            .newStore(storeClock);

    /** One more node's store. */
    final JobStore open(SchedulerSettings settings) {
        LockOrderStore store = new LockOrderStore(factory.create(settings));
        stores.add(store);
        return store;
    }

    @AfterEach
    final void closeStores() {
        stores.forEach(JobStore::close);
        for (LockOrderStore store : stores) {
            if (!store.breaches().isEmpty()) {
                throw store.breaches().get(0);
            }
        }
    }

    static Instant second(long seconds) {
        return START.plusSeconds(seconds);
    }

    /** Job data with a value of every kind. */
    static JobDataMap richData() {
        return new JobDataMap()
                .put("text", "quote \" slash \\ line \n nul \0 \u00e9 \ud83d\ude00")
                .put("digits", "42")
                .put("long", Long.MAX_VALUE - 1)
                .put("int", 7)
                .put("whole double", 3.0)
                .put("tiny", 4.9e-324)
                .put("flag", true)
                .put("nothing", null)
                .put("", List.of(1, "two", List.of(), Map.of("deep", 0.1)));
    }
}

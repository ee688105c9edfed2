package dev.rubidium.cluster;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.contract.Proxies;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Measures what single reads and transactions fetch and write, which bounds the memory that they need. */
final class Meter {
    private final AtomicLong mostData = new AtomicLong();
    private final AtomicLong dataFetched = new AtomicLong();
    private final AtomicLong mostRowsAtOnce = new AtomicLong();
    private final AtomicLong mostRowsWritten = new AtomicLong();

    JobStoreFactory around(JobStoreFactory stores) {
        return settings -> {
            JobStore store = stores.create(settings);
            return Proxies.of(JobStore.class, (proxy, method, arguments) -> switch (method.getName()) {
                case "read" -> store.read(metered(StoreReader.class, arguments[0]));
                case "transact" -> store.transact(metered(StoreTransaction.class, arguments[0]));
                default -> Proxies.forward(store, method, arguments);
            });
        };
    }

    /** The most data that one read or transaction has had in hand, fetched or to be written. */
    long mostData() {
        return mostData.get();
    }

    /** The data that all of them together have fetched. */
    long dataFetched() {
        return dataFetched.get();
    }

    /** The most rows or keys that one call has fetched or written. */
    long mostRowsAtOnce() {
        return mostRowsAtOnce.get();
    }

    /** The most rows that one transaction has written, and so held locked. */
    long mostRowsWritten() {
        return mostRowsWritten.get();
    }

    @SuppressWarnings("unchecked")
    private <T> Function<T, Object> metered(Class<T> type, Object work) {
        return target -> {
            Use use = new Use();
            return ((Function<T, Object>) work).apply(Proxies.of(type, (proxy, method, arguments) -> {
                if (method.getName().equals("apply")) {
                    use.write((ChangeSet) arguments[0]);
                }
                Object result = Proxies.forward(target, method, arguments);
                use.fetch(rowsOf(result));
                return result;
            }));
        };
    }

    private static Collection<?> rowsOf(Object result) {
        if (result instanceof Locked<?, ?> locked) {
            return locked.rows().values();
        }
        if (result instanceof Map<?, ?> rows) {
            return rows.values();
        }
        return result instanceof Collection<?> rows ? rows : List.of();
    }

    private static long dataOf(Collection<?> rows) {
        return rows.stream().mapToLong(Meter::dataOfRow).sum();
    }

    private static long dataOfRow(Object row) {
        if (row instanceof StoredTrigger trigger) {
            return trigger.definition().data().isUnread() ? 0 : trigger.weight();
        }
        if (row instanceof StoredRun run) {
            return run.input().data().isUnread() ? 0 : run.weight();
        }
        if (row instanceof StoredJob job) {
            return job.data().isUnread() ? 0 : job.weight();
        }
        return row instanceof Run entry
                        && entry.input() != null
                        && !entry.input().data().isUnread()
                ? entry.weight()
                : 0;
    }

    /** One read or transaction. */
    private final class Use {
        private long fetched;
        private long rowsWritten;

        void fetch(Collection<?> rows) {
            fetched += dataOf(rows);
            dataFetched.addAndGet(dataOf(rows));
            mostData.accumulateAndGet(fetched, Math::max);
            mostRowsAtOnce.accumulateAndGet(rows.size(), Math::max);
        }

        /** What was fetched for the history is let go once that is written. */
        void write(ChangeSet changes) {
            fetched = changes.history().isEmpty() ? fetched : 0;
            mostData.accumulateAndGet(
                    Math.max(dataOf(changes.history()), dataOf(changes.runs().inserted())), Math::max);
            int rows = changes.triggers().updated().size()
                    + changes.triggers().deleted().size()
                    + changes.jobs().deleted().size()
                    + changes.runs().updated().size()
                    + changes.runs().deleted().size();
            rowsWritten += rows;
            mostRowsAtOnce.accumulateAndGet(rows, Math::max);
            mostRowsWritten.accumulateAndGet(rowsWritten, Math::max);
        }
    }
}

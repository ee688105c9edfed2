package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.TooLargeException;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.query.JobQuery;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

class LargeValueTest {
    /** The driver sends two digits for each byte, so this holds half as many bytes of data. */
    private static final int PACKET = 1 << 20;

    @OnEveryServer
    void aRowThatTheServerCannotTakeIsRefusedWithNothingStored(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            box.setGlobal("max_allowed_packet", PACKET);
            JobStore store = box.open();

            assertThatThrownBy(() -> write(store, changes -> {
                        changes.jobs().insert(sized("a", 10));
                        changes.jobs().insert(sized("b", PACKET / 2));
                        changes.triggers().insert(row("t"));
                    }))
                    .isInstanceOf(TooLargeException.class)
                    .hasMessageContaining("max_allowed_packet");

            assertThat(jobs(store)).isEmpty();
        }
    }

    @OnEveryDatabase
    void rowsOfAnySizeThatFitAloneAlsoFitInABatch(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            if (product != Product.H2) {
                box.setGlobal("max_allowed_packet", PACKET);
            }
            JobStore store = box.open();
            List<StoredJob> jobs = List.of(
                    sized("a", 10), sized("b", 65_536), sized("c", 70_000), sized("d", 500_000), sized("e", 10));

            write(store, changes -> jobs.forEach(changes.jobs()::insert));

            Set<JobKey> keys = jobs.stream().map(StoredJob::key).collect(Collectors.toSet());
            Map<JobKey, StoredJob> stored = store.read(reader -> reader.wholeJobs(keys));
            // A failure would print megabytes.
            assertThat(jobs.stream().allMatch(job -> job.equals(stored.get(job.key()))))
                    .isTrue();
        }
    }

    private static StoredJob sized(String name, int size) {
        return StoredJob.of(job(name).withData(new JobDataMap().put("text", "x".repeat(size))), 1);
    }

    private static List<StoredJob> jobs(JobStore store) {
        return store.read(reader -> reader.findJobs(JobQuery.all(), 20));
    }
}

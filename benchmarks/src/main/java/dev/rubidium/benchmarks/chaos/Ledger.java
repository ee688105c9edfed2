package dev.rubidium.benchmarks.chaos;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node's own record of the runs that it began and ended. It is not buffered, so it survives {@code kill -9}. */
final class Ledger implements AutoCloseable {
    static final String SUFFIX = ".ledger";
    static final String NONE = "-";

    private final OutputStream file;

    /**
     * One run, as its job saw it.
     *
     * @param follows the occurrence of which it is the follow-up, or {@link #NONE}
     * @param checksum of the data that it saw, or {@link #NONE}
     * @param ended null if its node was killed first
     */
    record Entry(
            FiringId firing,
            JobKey job,
            String occurrence,
            int attempt,
            String follows,
            String checksum,
            Instant began,
            @Nullable Instant ended,
            boolean succeeded) {
        Entry endedAt(Instant time, boolean success) {
            return new Entry(firing, job, occurrence, attempt, follows, checksum, began, time, success);
        }
    }

    Ledger(Path path) throws IOException {
        // Not a channel, which a job's interrupt would close.
        this.file = new FileOutputStream(path.toFile(), true);
    }

    void began(FiringId firing, JobKey job, Occurrence occurrence, String follows, String checksum) throws IOException {
        write(
                "began",
                firing,
                Instant.now(),
                job.group(),
                job.name(),
                occurrence.id(),
                occurrence.attempt(),
                follows,
                checksum);
    }

    void ended(FiringId firing, boolean succeeded) throws IOException {
        write("ended", firing, Instant.now(), succeeded);
    }

    private synchronized void write(Object... fields) throws IOException {
        String line = Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining(" ", "", "\n"));
        file.write(line.getBytes(StandardCharsets.UTF_8));
    }

    /** Reads every ledger in a folder. A firing that began twice is there twice. */
    static List<Entry> readAll(Path folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (var ledgers = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path ledger : ledgers) {
                read(ledger, entries);
            }
        }
        return entries;
    }

    private static void read(Path ledger, List<Entry> entries) throws IOException {
        Map<FiringId, Integer> places = new HashMap<>();
        for (String line : Files.readAllLines(ledger)) {
            String[] fields = line.split(" ", -1);
            FiringId firing = FiringId.parse(fields[1]);
            Instant time = Instant.parse(fields[2]);
            if (fields[0].equals("began")) {
                places.put(firing, entries.size());
                entries.add(new Entry(
                        firing,
                        new JobKey(fields[4], fields[3]),
                        fields[5],
                        Integer.parseInt(fields[6]),
                        fields[7],
                        fields[8],
                        time,
                        null,
                        false));
            } else {
                int place = Objects.requireNonNull(places.get(firing), line);
                entries.set(place, entries.get(place).endedAt(time, Boolean.parseBoolean(fields[3])));
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}

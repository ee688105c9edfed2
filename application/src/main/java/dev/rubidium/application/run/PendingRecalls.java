package dev.rubidium.application.run;

import dev.rubidium.domain.internal.stored.StoredRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The recalls that come in between the start of an acquisition and the dispatch of its runs, which they must reach too. */
final class PendingRecalls {
    /** An acquisition that hangs for longer than this many recalls has all of its runs handed back. */
    private static final int CAPACITY = 1000;

    private final List<Predicate<StoredRun>> recalls = new ArrayList<>();
    private boolean collecting;

    void begin() {
        recalls.clear();
        collecting = true;
    }

    void add(Predicate<StoredRun> which) {
        if (collecting) {
            recalls.add(which);
            collecting = recalls.size() < CAPACITY;
        }
    }

    /** Stops collecting, and returns what has been recalled since {@link #begin}, if anything. */
    Optional<Predicate<StoredRun>> end() {
        List<Predicate<StoredRun>> all = List.copyOf(recalls);
        recalls.clear();
        collecting = false;
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(run -> all.size() >= CAPACITY || all.stream().anyMatch(which -> which.test(run)));
    }
}

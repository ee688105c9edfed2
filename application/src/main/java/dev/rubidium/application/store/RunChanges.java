package dev.rubidium.application.store;

import dev.rubidium.domain.internal.stored.StoredRun;
import java.util.ArrayList;
import java.util.List;

/**
 * The writes to runs. Each id is in one part at most. A write names the run as it is stored, so that a store can keep
 * runs under their first claim, which most never leave, somewhere cheaper.
 */
public final class RunChanges {
    private final List<StoredRun> inserted = new ArrayList<>();
    private final List<Update> updated = new ArrayList<>();
    private final List<StoredRun> deleted = new ArrayList<>();

    RunChanges() {}

    /**
     * A change of a run's attempt, cause, job type, due time, call-off or state. The rest, even if it is unread or
     * unreadable, stays as it is. A run never returns to its first claim.
     *
     * @param before the run as it is stored
     * @param after the run as it is to be
     */
    public record Update(StoredRun before, StoredRun after) {}

    /** Adds a run whose id is free. */
    public void insert(StoredRun run) {
        inserted.add(run);
    }

    /** Changes a stored run. */
    public void update(StoredRun before, StoredRun after) {
        updated.add(new Update(before, after));
    }

    /** Removes a stored run. */
    public void delete(StoredRun run) {
        deleted.add(run);
    }

    /** The runs to insert. */
    public List<StoredRun> inserted() {
        return inserted;
    }

    /** The runs to update. One that has no row is not written, and is no error. */
    public List<Update> updated() {
        return updated;
    }

    /** The runs to delete. One that has no row is no error. */
    public List<StoredRun> deleted() {
        return deleted;
    }

    /** Whether there is nothing to write. */
    public boolean isEmpty() {
        return inserted.isEmpty() && updated.isEmpty() && deleted.isEmpty();
    }
}

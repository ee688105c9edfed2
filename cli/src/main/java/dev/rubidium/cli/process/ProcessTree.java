package dev.rubidium.cli.process;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Ends a process with its descendants. */
final class ProcessTree {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(20);

    private ProcessTree() {}

    /** Asks them all to end, and kills those that are left after the grace period or at a further interrupt. */
    static void end(ProcessHandle root) throws InterruptedException {
        // Remembered before any of them ends, since an orphan can no longer be found from its parent.
        Set<ProcessHandle> tree = new LinkedHashSet<>(List.of(root));
        addDescendants(tree);
        tree.forEach(ProcessHandle::destroy);
        try {
            long deadline = System.nanoTime() + GRACE.toNanos();
            while (tree.stream().anyMatch(ProcessTree::isRunning) && System.nanoTime() - deadline < 0) {
                Thread.sleep(POLL.toMillis());
            }
        } finally {
            addDescendants(tree);
            tree.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** An orphan that has ended counts as alive until init reaps it, which in a container may be never. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static void addDescendants(Set<ProcessHandle> tree) {
        tree.addAll(tree.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(ProcessHandle::descendants)
                .toList());
    }
}

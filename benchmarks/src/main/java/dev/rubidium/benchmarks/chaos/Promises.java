package dev.rubidium.benchmarks.chaos;

import dev.rubidium.benchmarks.chaos.Evidence.Slot;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.key.TriggerKey;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What the application may expect from the answers to its calls, worked out without the scheduler. Thread-safe.
 *
 * @param owed the occurrences that must be accounted for
 * @param withdrawn the occurrences that were rolled back, or replaced before their time, and must not run
 * @param cancelled the runs that it asked to cancel
 * @param checksums of the data that it gave to each one-off
 * @param pauses when the job of {@link Kind#PAUSED} was certainly held
 */
record Promises(
        Collection<Slot> owed,
        Collection<Slot> withdrawn,
        Set<FiringId> cancelled,
        Map<TriggerKey, String> checksums,
        Collection<Span> pauses) {

    Promises() {
        this(
                new ConcurrentLinkedQueue<>(),
                new ConcurrentLinkedQueue<>(),
                ConcurrentHashMap.newKeySet(),
                new ConcurrentHashMap<>(),
                new ConcurrentLinkedQueue<>());
    }
}

package dev.rubidium.application.acquire;

import dev.rubidium.application.context.NodeContext;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says how long to leave work alone whose rows are busy: briefly at first, and longer while a transaction stays open. */
final class BusyRows {
    static final Duration SHORTEST = Duration.ofMillis(10);
    private static final Duration LONGEST = Duration.ofSeconds(1);

    private final NodeContext node;
    private final Map<Object, Spell> spells = new HashMap<>();

    private record Spell(long since, long lastSeen) {}

    BusyRows(NodeContext node) {
        this.node = node;
    }

    /** Notes that the row with this key is busy, and returns half of the time for which it has been. */
    Duration waitFor(Object key) {
        long now = node.time().monotonicMicros();
        Spell spell = spells.merge(key, new Spell(now, now), (earlier, same) -> new Spell(earlier.since(), now));
        return Collections.min(List.of(
                LONGEST,
                Collections.max(List.of(SHORTEST, node.since(spell.since()).dividedBy(2)))));
    }

    /** Forgets these rows, which are free, and those that nothing has asked about lately. */
    void forget(Set<?> free) {
        spells.entrySet()
                .removeIf(entry -> free.contains(entry.getKey())
                        || node.since(entry.getValue().lastSeen()).compareTo(LONGEST.multipliedBy(2)) > 0);
    }
}

package dev.rubidium.application.inspect;

import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.duty.Duty;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/** Logs, once each, the stalls that nothing else would report: unknown job types, and jumps of the store's clock. */
public final class StallReporter implements Duty {
    private static final int POLLS_BEFORE_FIRST_LOOK = 10;
    private static final int POLLS_BETWEEN_LOOKS = 60;

    private final NodeContext node;
    private final ClockJumps clockJumps;
    private Set<String> reported = Set.of();
    private boolean begun;

    /** For this node. */
    public StallReporter(NodeContext node) {
        this.node = node;
        this.clockJumps = new ClockJumps(node);
    }

    @Override
    public Duration step() {
        // Nodes that start together get a moment to join.
        if (!begun) {
            begun = true;
            return node.polls(POLLS_BEFORE_FIRST_LOOK);
        }
        Set<String> stalls = node.store().read(reader -> {
            Instant now = reader.now();
            Set<String> found = new LinkedHashSet<>();
            HealthCheck.unknownTypes(
                            reader,
                            reader.members().stream()
                                    .filter(member -> member.isLive(now))
                                    .toList())
                    .forEach(type -> found.add("No live node knows job type " + type
                            + ", so its jobs wait. Register it on a node, or delete them"));
            clockJumps.find(reader, now).ifPresent(found::add);
            return found;
        });
        stalls.stream()
                .filter(stall -> !reported.contains(stall))
                .forEach(stall -> node.listeners().report(stall, null));
        reported = stalls;
        return node.polls(POLLS_BETWEEN_LOOKS);
    }
}

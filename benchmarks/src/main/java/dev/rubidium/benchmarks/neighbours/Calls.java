package dev.rubidium.benchmarks.neighbours;

import dev.rubidium.benchmarks.neighbours.Observation.Call;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BinaryOperator;

/** Times calls, also those that never return. Thread-safe. */
final class Calls {
    /** A call, or a thread's work. */
    interface Action {
        void run() throws Exception;
    }

    private final Queue<Timer> timers = new ConcurrentLinkedQueue<>();

    /** Makes a call of the neighbour's, which may take as long as it needs. */
    void own(String name, Action call) throws Exception {
        time(new Timer(name, false), call);
    }

    /** Makes someone else's call, which the neighbour must not hold up. */
    void bystander(String name, Action call) throws Exception {
        time(new Timer(name, true), call);
    }

    private void time(Timer timer, Action call) throws Exception {
        timers.add(timer);
        try {
            call.run();
        } finally {
            timer.took = System.nanoTime() - timer.began;
        }
    }

    List<Call> longestOfEachName() {
        Map<String, Call> longest = new TreeMap<>();
        for (Timer timer : timers) {
            longest.merge(timer.name, timer.read(), BinaryOperator.maxBy(Comparator.comparing(Call::took)));
        }
        return List.copyOf(longest.values());
    }

    private static final class Timer {
        private static final long GOING = -1;

        private final String name;
        private final boolean bystander;
        private final long began = System.nanoTime();
        private volatile long took = GOING;

        Timer(String name, boolean bystander) {
            this.name = name;
            this.bystander = bystander;
        }

        Call read() {
            long nanos = took;
            return new Call(
                    name, (nanos == GOING ? System.nanoTime() - began : nanos) / 1_000_000, nanos != GOING, bystander);
        }
    }
}

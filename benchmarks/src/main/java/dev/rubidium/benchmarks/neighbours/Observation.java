package dev.rubidium.benchmarks.neighbours;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one watch of one neighbour showed. Times are in milliseconds.
 *
 * @param occurrences how often the steady job had to start
 * @param missed how many of those had not started when the node was stopped
 * @param runs how many runs the neighbour's own jobs began
 * @param health the node's status at the end
 * @param failure why the neighbour or its node broke off
 */
record Observation(
        Neighbour neighbour,
        int size,
        long watched,
        int occurrences,
        long missed,
        long worstLateness,
        long runs,
        List<Call> calls,
        String health,
        @Nullable String failure) {

    /** What a neighbour may cost others, beyond the length of one of its runs. */
    static final long ALLOWANCE = 1000;

    /**
     * The longest call of one name.
     *
     * @param ended false if it was still going when the node was stopped
     * @param bystander whether someone other than the neighbour made it, so that it may not wait for the neighbour
     */
    record Call(String name, long took, boolean ended, boolean bystander) {}

    static Observation failed(Neighbour neighbour, int size, String failure) {
        return new Observation(neighbour, size, 0, 0, 0, 0, 0, List.of(), "", failure);
    }

    long bound() {
        return ALLOWANCE + neighbour.runMillis;
    }

    /** Each promise that was broken, in words. */
    List<String> misses() {
        List<String> misses = new ArrayList<>();
        if (failure != null) {
            misses.add(failure);
        } else if (occurrences == 0) {
            misses.add("the steady job was never due");
        }
        if (missed > 0) {
            misses.add("the steady job missed " + missed + " of " + occurrences + " occurrences");
        }
        if (worstLateness >= bound()) {
            misses.add("the steady job was " + worstLateness + " ms late");
        }
        calls.stream()
                .filter(call -> call.bystander() && call.took() > ALLOWANCE)
                .forEach(call -> misses.add(call.name() + " took " + call.took() + " ms"));
        return misses;
    }
}

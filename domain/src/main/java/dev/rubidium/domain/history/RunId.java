package dev.rubidium.domain.history;

import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.value.Names;
import java.time.Instant;
import java.util.Locale;

/**
 * Identifies one entry of the history, and orders the entries by their end.
 *
 * @param outcome how the run ended
 * @param endedAt when it ended
 * @param firing the firing that it was
 */
public record RunId(Outcome outcome, Instant endedAt, FiringId firing) implements Comparable<RunId> {
    /** Reads what {@link #toString()} wrote. */
    public static RunId parse(String text) {
        String[] parts = text.split("-", 3);
        try {
            if (parts.length == 3) {
                Outcome outcome = Outcome.valueOf(parts[0].toUpperCase(Locale.ROOT));
                return new RunId(outcome, Instant.ofEpochMilli(Long.parseLong(parts[1], 16)), FiringId.parse(parts[2]));
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(notAnId(text), e);
        }
        throw new IllegalArgumentException(notAnId(text));
    }

    private static String notAnId(String text) {
        return "'" + Names.shorten(text, 80) + "' is not the id of a run; the history lists them";
    }

    /** By end and then by firing, whatever the outcome. */
    @Override
    public int compareTo(RunId other) {
        int byEnd = endedAt.compareTo(other.endedAt);
        return byEnd != 0 ? byEnd : firing.compareTo(other.firing);
    }

    @Override
    public String toString() {
        return outcome.name().toLowerCase(Locale.ROOT) + "-" + Long.toHexString(endedAt.toEpochMilli()) + "-" + firing;
    }
}

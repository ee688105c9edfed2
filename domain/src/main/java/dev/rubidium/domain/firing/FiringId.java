package dev.rubidium.domain.firing;

import dev.rubidium.domain.internal.value.Names;

/**
 * Identifies one firing, or one entry of the history.
 *
 * @param node the id of the member, or client, that made it; never negative
 * @param sequence counts up within that member
 */
public record FiringId(long node, long sequence) implements Comparable<FiringId> {
    @Override
    public int compareTo(FiringId other) {
        return node != other.node ? Long.compare(node, other.node) : Long.compare(sequence, other.sequence);
    }

    /** Reads what {@link #toString()} wrote. */
    public static FiringId parse(String text) {
        if (!text.matches("[0-7]?[0-9a-f]{1,15}-[0-9a-f]{1,15}")) {
            throw new IllegalArgumentException("'" + Names.shorten(text, 80) + "' is not the id of a running job");
        }
        int dash = text.indexOf('-');
        return new FiringId(Long.parseLong(text, 0, dash, 16), Long.parseLong(text, dash + 1, text.length(), 16));
    }

    @Override
    public String toString() {
        return Long.toHexString(node) + "-" + Long.toHexString(sequence);
    }
}

package dev.rubidium.query;

import java.util.List;

/**
 * One page of a listing. To get the next, repeat the query {@code after} the key or id of the last item.
 *
 * @param items what is on this page, which ends early once it holds about 16 MB of job data
 * @param hasMore whether another page follows
 * @param <T> the kind of item
 */
public record Page<T>(List<T> items, boolean hasMore) {
    /** The size of a page that was given none. */
    public static final int DEFAULT_SIZE = 100;

    /** The largest page. */
    public static final int MAX_SIZE = 10_000;

    /** Returns the size unchanged, or throws an {@link IllegalArgumentException} if it is out of bounds. */
    public static int requireSize(int size) {
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("Ask for 1 to " + MAX_SIZE + " items at a time, not " + size);
        }
        return size;
    }

    /** The page of a listing that was read with one item more than the page's size. */
    public static <T> Page<T> of(List<T> found, int size) {
        return new Page<>(List.copyOf(found.subList(0, Math.min(size, found.size()))), found.size() > size);
    }
}

package dev.rubidium.domain.internal.value;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Objects;

/** The rules that every name follows: keys, groups, calendars, limits, job types, nodes and schedulers. */
public final class Names {
    /** The longest name, in UTF-16 units as {@link String#length()} counts them. */
    public static final int MAX_LENGTH = 200;

    /** The longest description of a job or trigger. */
    public static final int MAX_DESCRIPTION_LENGTH = 2000;

    /** Code point order, which is also the order of UTF-8 bytes, so that every store sorts alike. */
    public static final Comparator<String> ORDER = Names::compare;

    private Names() {}

    /** Returns the name unchanged, or throws an {@link IllegalArgumentException} that calls it {@code what}. */
    public static String require(String what, String name) {
        Objects.requireNonNull(name, what);
        if (name.isEmpty()) {
            throw new IllegalArgumentException("The " + what + " is empty");
        }
        if (name.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("The %s '%s...' has %d characters; at most %d are allowed"
                    .formatted(what, name.substring(0, 20), name.length(), MAX_LENGTH));
        }
        return requireUnicode(what, name);
    }

    /** Returns the description unchanged, or throws an {@link IllegalArgumentException} if it is too long. */
    public static String requireDescription(String description) {
        if (description.length() > MAX_DESCRIPTION_LENGTH) {
            throw new IllegalArgumentException("The description has %d characters; at most %d are allowed"
                    .formatted(description.length(), MAX_DESCRIPTION_LENGTH));
        }
        return requireUnicode("description", description);
    }

    /** Refuses half of a surrogate pair, which UTF-8 cannot hold and a store would silently change. */
    public static String requireUnicode(String what, String text) {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new IllegalArgumentException("The " + what + " has half of a surrogate pair at index " + i);
            }
            i += Character.charCount(codePoint);
        }
        return text;
    }

    /** Cuts free text, such as an error, to a length, and replaces what UTF-8 cannot hold. */
    public static String shorten(String text, int maxLength) {
        String cut = text.length() <= maxLength ? text : text.substring(0, maxLength - 3) + "...";
        return new String(cut.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    /** A well-spread hash that is the same on every node and in every release. */
    public static long stableHash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        hash = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
        return hash ^ (hash >>> 33);
    }

    /** Compares by {@link #ORDER}. */
    public static int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return left.codePointAt(i) - right.codePointAt(i);
            }
        }
        return left.length() - right.length();
    }
}

package dev.rubidium.bootstrap;

import dev.rubidium.domain.internal.value.Names;

/** Reads the plain values of properties. */
final class Values {
    private Values() {}

    /** A count, whose thousands may be grouped. */
    static int count(String text) {
        if (!text.matches("\\d{1,9}|\\d{1,3}([,_ ]\\d{3}){1,2}")) {
            throw new IllegalArgumentException(
                    "Write a whole number of at most nine digits, not '" + Names.shorten(text, 40) + "'");
        }
        return Integer.parseInt(text.replaceAll("\\D", ""));
    }
}

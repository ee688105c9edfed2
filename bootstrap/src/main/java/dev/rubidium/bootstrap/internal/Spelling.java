package dev.rubidium.bootstrap.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelt word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The known word that the fewest edits turn the typed one into, in any letter case, if that takes at most {@code maxEdits}. */
    public static Optional<String> nearest(String typed, Collection<String> known, int maxEdits) {
        return known.stream()
                .filter(word -> Math.abs(word.length() - typed.length()) <= maxEdits && edits(typed, word) <= maxEdits)
                .min(Comparator.comparingInt(word -> edits(typed, word)));
    }

    private static int edits(String typed, String word) {
        int[] previous = IntStream.rangeClosed(0, word.length()).toArray();
        for (int i = 1; i <= typed.length(); i++) {
            int[] row = new int[word.length() + 1];
            row[0] = i;
            for (int j = 1; j <= word.length(); j++) {
                int change = typed.regionMatches(true, i - 1, word, j - 1, 1) ? 0 : 1;
                row[j] = Math.min(previous[j - 1] + change, Math.min(previous[j], row[j - 1]) + 1);
            }
            previous = row;
        }
        return previous[word.length()];
    }
}

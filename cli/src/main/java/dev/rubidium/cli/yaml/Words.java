package dev.rubidium.cli.yaml;

import dev.rubidium.bootstrap.internal.Spelling;
import dev.rubidium.domain.internal.value.Names;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Matches what a person typed with a fixed set of words, and suggests the nearest when nothing matches. */
public final class Words {
    private static final int STEM_LENGTH = 4;

    private Words() {}

    /** The word that differs from the text only in letter case, spaces, {@code -} and {@code _}. */
    public static Optional<String> match(String text, Collection<String> words) {
        if (words.contains(text)) {
            return Optional.of(text);
        }
        String wanted = bare(text);
        return words.stream().filter(word -> bare(word).equals(wanted)).findFirst();
    }

    /** The constant that the text names. Throws an {@link IllegalArgumentException} that lists the choices. */
    public static <E extends Enum<E>> E choice(String text, String what, List<E> constants) {
        List<String> words = constants.stream().map(Words::of).toList();
        return match(text, words)
                .map(word -> constants.get(words.indexOf(word)))
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + Names.shorten(text, 60) + "' is not " + what + ". " + suggestion(text, words)));
    }

    /** A constant as people write it, such as {@code timed-out}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A sentence that names the nearest word or, if none is near, the choices. */
    public static String suggestion(String text, Collection<String> words) {
        return Spelling.nearest(text, words, Math.min(2, text.length() / 2))
                .or(() -> words.stream()
                        .filter(word -> word.regionMatches(true, 0, text, 0, STEM_LENGTH))
                        .findFirst())
                .map(word -> "Did you mean '" + word + "'?")
                .orElseGet(() -> words.isEmpty()
                        ? "There are none"
                        : "Choose from: " + Names.shorten(String.join(", ", words), 400));
    }

    private static String bare(String text) {
        return text.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
    }
}

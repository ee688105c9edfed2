package dev.rubidium.bootstrap.internal;

import dev.rubidium.domain.internal.value.Names;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Reads time zones as people type them. */
public final class Zones {
    private Zones() {}

    /**
     * Reads a region such as {@code Europe/Paris}, {@code UTC} or an offset such as {@code +02:00}, in any letter case.
     *
     * @throws IllegalArgumentException for anything else, with the nearest region if there is one
     */
    public static ZoneId parse(String text) {
        String name = text.strip().replace(' ', '_');
        Set<String> regions = new TreeSet<>(ZoneId.getAvailableZoneIds());
        try {
            return ZoneId.of(Spelling.nearest(name, regions, 0).orElse(name.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException e) {
            String advice = Spelling.nearest(name, regions, name.length() / 5)
                    .map(region -> "Did you mean " + region + "?")
                    .orElse("Write a region such as Europe/Paris, or UTC");
            throw new IllegalArgumentException("There is no time zone '" + Names.shorten(text, 60) + "'. " + advice, e);
        }
    }
}

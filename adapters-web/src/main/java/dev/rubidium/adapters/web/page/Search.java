package dev.rubidium.adapters.web.page;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.Key;
import dev.rubidium.query.Page;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds jobs or triggers by a text without reading them all. A short listing is read whole, and matched anywhere in
 * any case. A long one is asked for the keys that start with the text, which a store finds by its index.
 *
 * @param listing reads one page from the scheduler
 * @param keyOf an item's key
 * @param textOf what a short listing is matched against
 */
record Search<T, K extends Key>(Listing<T, K> listing, Function<T, K> keyOf, Function<T, String> textOf) {
    static final int SHORT_LISTING = 500;

    interface Listing<T, K> {
        Page<T> read(GroupMatcher groups, String namePrefix, @Nullable K after, int size);
    }

    /** A page of what was found, and whether only the starts of keys were compared. */
    record Found<T>(Page<T> page, boolean byPrefix) {}

    Found<T> find(String text, @Nullable K after, int size) {
        if (text.isEmpty()) {
            return new Found<>(listing.read(GroupMatcher.anyGroup(), "", after, size), false);
        }
        Page<T> all = listing.read(GroupMatcher.anyGroup(), "", null, SHORT_LISTING);
        if (all.hasMore()) {
            return new Found<>(byPrefix(text, after, size), true);
        }
        String wanted = text.toLowerCase(Locale.ROOT);
        List<T> found = all.items().stream()
                .filter(item -> after == null || Key.compare(keyOf.apply(item), after) > 0)
                .filter(item -> textOf.apply(item).toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
        return new Found<>(Page.of(found, size), false);
    }

    private Page<T> byPrefix(String text, @Nullable K after, int size) {
        TreeMap<K, T> found = new TreeMap<>(Key::compare);
        TreeSet<K> pageEnds = new TreeSet<>(Key::compare);
        BiConsumer<GroupMatcher, String> look = (groups, namePrefix) -> {
            Page<T> page = listing.read(groups, namePrefix, after, size);
            page.items().forEach(item -> found.put(keyOf.apply(item), item));
            if (page.hasMore()) {
                pageEnds.add(keyOf.apply(page.items().get(page.items().size() - 1)));
            }
        };
        if (text.length() <= Names.MAX_LENGTH) {
            look.accept(GroupMatcher.anyGroup(), text);
            look.accept(GroupMatcher.groupStartsWith(text), "");
        }
        // Keys are printed as group.name, and either part may hold dots of its own.
        for (int dot = text.indexOf('.', 1); dot > 0 && dot <= Names.MAX_LENGTH; dot = text.indexOf('.', dot + 1)) {
            look.accept(GroupMatcher.groupEquals(text.substring(0, dot)), text.substring(dot + 1));
        }
        if (pageEnds.isEmpty()) {
            return Page.of(List.copyOf(found.values()), size);
        }
        // Large data ends a page early, and whatever follows that end would make the next page skip some keys.
        return new Page<>(
                found.headMap(pageEnds.first(), true).values().stream()
                        .limit(size)
                        .toList(),
                true);
    }
}

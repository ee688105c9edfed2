package dev.rubidium.adapters.inmemory;

import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.Key;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order of their keys, searched by jumping from group to group.
 *
 * @param keyOf a row's key
 * @param rowsFrom the rows from the first that does not pass a test
 * @param <R> the row
 */
record Listing<R>(Function<R, Key> keyOf, Function<Predicate<R>, Stream<R>> rowsFrom) {
    List<String> groups() {
        return groupsFrom(key -> false).toList();
    }

    Stream<R> find(GroupMatcher groups, String namePrefix, @Nullable Key after) {
        // Groups that begin alike stand together, so such a search has a first and a last group.
        boolean together = groups.operator() == GroupMatcher.Operator.EQUALS
                || groups.operator() == GroupMatcher.Operator.STARTS_WITH;
        Predicate<Key> isBefore = key -> (after != null && Key.compare(key, after) <= 0)
                || (together && Names.ORDER.compare(key.group(), groups.text()) < 0);
        return groupsFrom(isBefore)
                .takeWhile(group -> !together || groups.matchesGroup(group))
                .filter(groups::matchesGroup)
                .flatMap(group -> inGroup(group, namePrefix, isBefore));
    }

    private Stream<R> inGroup(String group, String namePrefix, Predicate<Key> isBefore) {
        return from(isBefore.or(key -> key.group().equals(group)
                        ? Names.ORDER.compare(key.name(), namePrefix) < 0
                        : Names.ORDER.compare(key.group(), group) < 0))
                .takeWhile(row -> keyOf.apply(row).group().equals(group)
                        && keyOf.apply(row).name().startsWith(namePrefix));
    }

    private Stream<String> groupsFrom(Predicate<Key> isBefore) {
        return Stream.iterate(firstGroup(isBefore), Optional::isPresent, group -> groupAfter(group.orElseThrow()))
                .map(Optional::orElseThrow);
    }

    private Optional<String> groupAfter(String group) {
        return firstGroup(key -> Names.ORDER.compare(key.group(), group) <= 0);
    }

    private Optional<String> firstGroup(Predicate<Key> isBefore) {
        return from(isBefore).findFirst().map(row -> keyOf.apply(row).group());
    }

    private Stream<R> from(Predicate<Key> isBefore) {
        return rowsFrom.apply(row -> isBefore.test(keyOf.apply(row)));
    }
}

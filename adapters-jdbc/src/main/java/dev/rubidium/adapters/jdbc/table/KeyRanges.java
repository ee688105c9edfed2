package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stretches of a (group, name) index that hold a listing's matches, in order. No row outside them is read. */
final class KeyRanges {
    private final List<Sql> ranges = new ArrayList<>();
    private final String group;
    private final String name;

    /**
     * Over the columns that start with {@code kind}, and within {@code onlyGroups} if that is given. All groups are asked
     * for only if the matches lie apart.
     */
    KeyRanges(
            SqlDialect dialect,
            String kind,
            GroupMatcher groups,
            String prefix,
            @Nullable Key after,
            Supplier<List<String>> allGroups,
            @Nullable Set<String> onlyGroups) {
        group = kind + "_group";
        name = kind + "_name";
        if (!UTF_8.newEncoder().canEncode(prefix)) {
            return;
        }
        if (after != null && groups.matches(after) && (onlyGroups == null || onlyGroups.contains(after.group()))) {
            String from = Names.ORDER.compare(prefix, after.name()) > 0 ? prefix : after.name() + "\0";
            add(List.of(after.group()), from, prefix);
        }
        // No group is empty, and a NUL makes the first name that follows another.
        String firstGroup = after == null ? "" : after.group() + "\0";
        GroupMatcher.Operator operator = groups.operator();
        if (prefix.isEmpty()
                && onlyGroups == null
                && (operator == GroupMatcher.Operator.ANY || operator == GroupMatcher.Operator.STARTS_WITH)) {
            String start = operator == GroupMatcher.Operator.ANY ? "" : groups.text();
            ranges.add(between(group, Collections.max(List.of(firstGroup, start), Names.ORDER), start));
            return;
        }
        Collection<String> candidates = onlyGroups != null
                ? onlyGroups
                : operator == GroupMatcher.Operator.EQUALS ? List.of(groups.text()) : allGroups.get();
        List<String> matching = candidates.stream()
                .filter(each -> groups.matchesGroup(each) && Names.ORDER.compare(each, firstGroup) >= 0)
                .sorted(Names.ORDER)
                .toList();
        int step = dialect.mostAlternatives();
        for (int i = 0; i < matching.size(); i += step) {
            add(matching.subList(i, Math.min(i + step, matching.size())), prefix, prefix);
        }
    }

    /** The first rows of all the routes together, by key. The query is given what follows its FROM. */
    <K extends Comparable<K>, V> List<V> first(
            int count, List<Route> routes, Function<Sql, List<V>> query, Function<V, K> keyOf) {
        Map<K, V> found = new TreeMap<>();
        for (int i = 0; i < ranges.size() && found.size() < count; i++) {
            int wanted = count - found.size();
            for (Route route : routes) {
                query.apply(route.where(ranges.get(i)).first(wanted)).forEach(row -> found.put(keyOf.apply(row), row));
            }
        }
        return found.values().stream().limit(count).toList();
    }

    private void add(List<String> groups, String from, String prefix) {
        ranges.add(Sql.of(group + " IN ? AND ?", groups, between(name, from, prefix)));
    }

    private static Sql between(String column, String from, String prefix) {
        return Sql.of(column + " >= ? AND " + column + " < ?", from, KeyColumns.pastPrefix(prefix));
    }
}

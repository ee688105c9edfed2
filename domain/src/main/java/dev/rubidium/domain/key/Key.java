package dev.rubidium.domain.key;

import dev.rubidium.domain.internal.value.Names;

/** A name within a group. Keys are exact: case, accents and trailing spaces count. */
public sealed interface Key permits JobKey, TriggerKey {
    /** The group of a key that was given none. */
    String DEFAULT_GROUP = "DEFAULT";

    /** The name, unique within the group. */
    String name();

    /** The group. */
    String group();

    /** Orders keys by group and then by name. Listings and locks follow this order. */
    static int compare(Key left, Key right) {
        int byGroup = left.group().equals(right.group()) ? 0 : Names.compare(left.group(), right.group());
        return byGroup != 0 ? byGroup : Names.compare(left.name(), right.name());
    }
}

package dev.rubidium.domain.key;

import dev.rubidium.domain.internal.value.Names;

/** The name and group of a trigger. Names that start with {@value #RESERVED_PREFIX} are the scheduler's own. */
public record TriggerKey(String name, String group) implements Key, Comparable<TriggerKey> {
    /** Starts the key of a run that no trigger planned: a manual run or a follow-up. */
    public static final String RESERVED_PREFIX = "rubidium:";

    /** Checks both parts against {@link Names}. */
    public TriggerKey {
        Names.require("trigger name", name);
        Names.require("trigger group", group);
    }

    /** A key in the default group. */
    public static TriggerKey triggerKey(String name) {
        return new TriggerKey(name, DEFAULT_GROUP);
    }

    /** A key in the given group. */
    public static TriggerKey triggerKey(String name, String group) {
        return new TriggerKey(name, group);
    }

    /** Whether it names a run that has no trigger. */
    public boolean isReserved() {
        return name.startsWith(RESERVED_PREFIX);
    }

    @Override
    public int compareTo(TriggerKey other) {
        return Key.compare(this, other);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TriggerKey key && name.equals(key.name) && group.equals(key.group);
    }

    /** The name comes last, so that keys which are neighbours in order are neighbours in a hash table too. */
    @Override
    public int hashCode() {
        return group.hashCode() * 1_000_003 + name.hashCode();
    }

    @Override
    public String toString() {
        return group + "." + name;
    }
}

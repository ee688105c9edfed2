package dev.rubidium.domain.key;

import dev.rubidium.domain.internal.value.Names;

/** The name and group of a job. */
public record JobKey(String name, String group) implements Key, Comparable<JobKey> {
    /** Checks both parts against {@link Names}. */
    public JobKey {
        Names.require("job name", name);
        Names.require("job group", group);
    }

    /** A key in the default group. */
    public static JobKey jobKey(String name) {
        return new JobKey(name, DEFAULT_GROUP);
    }

    /** A key in the given group. */
    public static JobKey jobKey(String name, String group) {
        return new JobKey(name, group);
    }

    @Override
    public int compareTo(JobKey other) {
        return Key.compare(this, other);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof JobKey key && name.equals(key.name) && group.equals(key.group);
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

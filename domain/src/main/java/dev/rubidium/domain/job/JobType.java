package dev.rubidium.domain.job;

import dev.rubidium.domain.internal.value.Names;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The registered name of a job's code. Only the name is stored, and only the name is compared. */
public final class JobType {
    private final String name;
    private final @Nullable Class<?> implementation;

    private JobType(String name, @Nullable Class<?> implementation) {
        this.name = Names.require("job type", name);
        this.implementation = implementation;
    }

    /** A type known by its name alone, whose class may exist only on other nodes. */
    public static JobType named(String name) {
        return new JobType(name, null);
    }

    /** A type whose class the program has supplied. */
    public static JobType of(String name, Class<?> implementation) {
        return new JobType(name, implementation);
    }

    /** The name that nodes register. */
    public String name() {
        return name;
    }

    /** The class, if the program supplied it. A type that was read from a store never has one. */
    public Optional<Class<?>> implementation() {
        return Optional.ofNullable(implementation);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobType type && name.equals(type.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}

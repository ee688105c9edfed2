package dev.rubidium.application.run;

import dev.rubidium.Job;
import dev.rubidium.JobTypeName;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobType;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The job classes that one node can run, by their registered names. Thread-safe. */
public final class JobTypes {
    private final Map<String, Class<? extends Job>> classes = new ConcurrentHashMap<>();
    private volatile Set<String> names = Set.of();

    /** Registers a class under its class name, and under the name and aliases of its {@link JobTypeName}. */
    public void register(Class<? extends Job> type) {
        JobTypeName named = type.getAnnotation(JobTypeName.class);
        if (named != null) {
            register(named.value(), type);
            Arrays.stream(named.aliases()).forEach(alias -> register(alias, type));
        }
        register(type.getName(), type);
    }

    /** Registers a class under a name. Throws an {@link IllegalArgumentException} if another class has it. */
    public synchronized void register(String name, Class<? extends Job> type) {
        Class<? extends Job> earlier = classes.putIfAbsent(Names.require("job type", name), type);
        if (earlier != null && earlier != type) {
            throw new IllegalArgumentException(
                    "Job type '%s' names both %s and %s".formatted(name, earlier.getName(), type.getName()));
        }
        names = Set.copyOf(classes.keySet());
    }

    /** Registers the class that a program has supplied with a job, if it is new, and says whether it was. */
    public boolean learn(JobType type) {
        if (type.implementation().isEmpty() || type.implementation().get() == classes.get(type.name())) {
            return false;
        }
        register(type.implementation().get().asSubclass(Job.class));
        return true;
    }

    /** Every registered name. */
    public Set<String> names() {
        return names;
    }

    Class<? extends Job> classOf(JobType type) {
        return Objects.requireNonNull(classes.get(type.name()), () -> "Job type " + type + " is not registered");
    }
}

package dev.rubidium.bootstrap;

import dev.rubidium.bootstrap.internal.Spelling;
import dev.rubidium.domain.internal.value.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The keys that {@link SchedulerFactory} knows. */
enum Property {
    STORE("store"),
    STORE_USER("store.user"),
    STORE_PASSWORD("store.password"),
    STORE_POOL_SIZE("store.poolSize"),
    STORE_SCHEMA("store.schema"),
    NAME("name"),
    NODE_NAME("nodeName"),
    WORKERS("workers"),
    LEASE("lease"),
    POLL_INTERVAL("pollInterval"),
    MISFIRE_THRESHOLD("misfireThreshold"),
    ZONE("zone"),
    HISTORY_AGE("historyAge"),
    HISTORY_SIZE("historySize"),
    JOB_TYPES("jobTypes"),
    JOB_FACTORY("jobFactory"),
    JOB_LISTENERS("jobListeners"),
    TRIGGER_LISTENERS("triggerListeners"),
    SCHEDULER_LISTENERS("schedulerListeners"),
    EXTENSIONS("extensions");

    private static final String PREFIX = "rubidium.";

    private final String key;

    Property(String name) {
        this.key = PREFIX + name;
    }

    String key() {
        return key;
    }

    /** The property that a key means; empty for someone else's key. Throws for one that looks like ours and is not. */
    static Optional<Property> of(String key) {
        String letters = letters(key);
        Optional<Property> known = Arrays.stream(values())
                .filter(property -> letters(property.key).equals(letters))
                .findFirst();
        if (known.isEmpty()) {
            refuseIfMeantForUs(key);
        }
        return known;
    }

    private static void refuseIfMeantForUs(String key) {
        List<String> keys = Arrays.stream(values()).map(Property::key).toList();
        boolean ours = key.strip().regionMatches(true, 0, PREFIX, 0, PREFIX.length());
        Optional<String> nearest = Spelling.nearest(key, keys, ours ? 4 : 2);
        if (ours || nearest.isPresent()) {
            throw new IllegalArgumentException("There is no property '%s'. %s"
                    .formatted(
                            Names.shorten(key, Names.MAX_LENGTH),
                            nearest.map(meant -> "Did you mean " + meant + "?")
                                    .orElse("The properties are " + String.join(", ", keys))));
        }
    }

    private static String letters(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[-_.\\h\\p{Cf}]", "");
    }
}

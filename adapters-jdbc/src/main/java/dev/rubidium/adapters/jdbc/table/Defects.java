package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.value.Names;

/** Words for a row that cannot be decoded. */
final class Defects {
    /** Stands in for a name that is not one. */
    static final String UNKNOWN_NAME = "?";

    private Defects() {}

    static String of(RuntimeException cause) {
        return Names.shorten("The stored row cannot be read: " + cause.getMessage(), TriggerStatus.MAX_REASON_LENGTH);
    }
}

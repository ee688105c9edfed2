package dev.rubidium.adapters.jdbc.migration;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A table of version 1.
 *
 * @param suffix its name after {@code rb_}
 * @param key its primary key after the scheduler
 * @param largeColumns the columns that may hold megabytes
 */
record OldTable(String suffix, List<Key> key, List<String> largeColumns) {
    static final OldTable MEMBERS = new OldTable("scheduler_state", List.of(number("node")), List.of());
    static final OldTable CHECK_INS = new OldTable("check_ins", List.of(number("node")), List.of("job_types"));
    static final OldTable PAUSES = new OldTable("locks", List.of(), List.of("paused_groups"));
    static final OldTable LIMITS = new OldTable("limits", List.of(bytes("limit_key")), List.of());
    static final OldTable CALENDARS = new OldTable("calendars", List.of(bytes("calendar_name")), List.of("definition"));
    static final OldTable JOBS = new OldTable(
            "job_details", List.of(bytes("job_group"), bytes("job_name")), List.of("definition", "saved_data"));
    static final OldTable TRIGGERS = new OldTable(
            "triggers", List.of(bytes("trigger_group"), bytes("trigger_name")), List.of("schedule", "definition"));
    static final OldTable FIRINGS =
            new OldTable("fired_triggers", List.of(number("node"), number("firing")), List.of("trigger_data"));
    static final OldTable HISTORY = new OldTable(
            "history",
            List.of(number("outcome"), number("ended_at"), number("node"), number("firing")),
            List.of("detail", "run_input"));

    /** The members come first, since a node can neither take nor end a run without them. */
    static final List<OldTable> ALL =
            List.of(MEMBERS, CHECK_INS, PAUSES, LIMITS, CALENDARS, JOBS, TRIGGERS, FIRINGS, HISTORY);

    /** One column of a primary key. */
    record Key(String column, boolean isNumber) {}

    private static Key number(String column) {
        return new Key(column, true);
    }

    private static Key bytes(String column) {
        return new Key(column, false);
    }

    /** The name under which 0.1.0 uses it. */
    String originalName() {
        return "rb_" + suffix;
    }

    /** Its name during the migration, under which 0.1.0 cannot reach it. */
    String name() {
        return "rb_v1_" + suffix;
    }

    String keyColumns() {
        return key.stream().map(Key::column).collect(Collectors.joining(", "));
    }

    /** An expression for the bytes in a row's large columns. */
    String size() {
        return largeColumns.stream()
                .map(column -> " + " + Page.lengthOf(column))
                .collect(Collectors.joining("", "0", ""));
    }
}

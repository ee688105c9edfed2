package dev.rubidium.application.store;

import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.JobKey;
import java.time.Instant;
import java.util.Set;

/** The triggers that a command or a listing covers. */
public sealed interface TriggerSelection {
    /** Every trigger. */
    record All() implements TriggerSelection {}

    /** The triggers in these groups. */
    record InGroups(Set<String> groups) implements TriggerSelection {}

    /** The triggers of the jobs in these groups. */
    record InJobGroups(Set<String> groups) implements TriggerSelection {}

    /** The triggers of these jobs. */
    record OfJobs(Set<JobKey> jobs) implements TriggerSelection {}

    /** The triggers that name this calendar, complete ones included. */
    record UsingCalendar(String name) implements TriggerSelection {}

    /** The triggers that have a {@link TriggerStatus#pausedBy()}, in any state. */
    record WithOwnPause() implements TriggerSelection {}

    /** The triggers whose {@link TriggerProgress#movedAt()} is after this time. It is rare, and may read them all. */
    record MovedAfter(Instant time) implements TriggerSelection {}
}

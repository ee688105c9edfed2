package dev.rubidium.simulation;

import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import java.util.function.Predicate;

/** What a user has asked for, as far as that changes what is owed. It names all that the call may take away. */
sealed interface Command {
    /** Takes nothing away. */
    Command HARMLESS = new Harmless();

    record Harmless() implements Command {}

    /** Stores a job in place of the one that has its key. */
    record ReplaceJob(JobKey job) implements Command {}

    /** Stores a trigger in place of the one that has a key, under that key or another. */
    record Replace(TriggerKey key, TriggerKey newKey) implements Command {}

    record Unschedule(TriggerKey key) implements Command {}

    /** A run that has no trigger unschedules its own key, which must stand for no other run. */
    record UnscheduleSelf(String run) implements Command {}

    record DeleteJob(JobKey job) implements Command {}

    record Cancel(String run) implements Command {}

    record Interrupt(JobKey job) implements Command {}

    record Retry(RunId entry) implements Command {}

    record Hold(Pause pause) implements Command {}

    record Resume(Predicate<Pause> lifts) implements Command {}
}

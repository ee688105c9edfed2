package dev.rubidium.domain.pause;

import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;

/** One hold on work. Pauses are independent: work starts only once every pause that covers it has been lifted. */
public sealed interface Pause {
    /** Holds a trigger, and its runs except those that were asked for by hand. */
    record OfTrigger(TriggerKey trigger) implements Pause {
        @Override
        public String toString() {
            return "trigger " + trigger + " was paused";
        }
    }

    /** Holds all of a job's triggers, and its runs except those that were asked for by hand. */
    record OfJob(JobKey job) implements Pause {
        @Override
        public String toString() {
            return "job " + job + " was paused";
        }
    }

    /** Holds what a pause of each trigger in the group would. */
    record OfTriggerGroup(String group) implements Pause {
        @Override
        public String toString() {
            return "trigger group " + group + " was paused";
        }
    }

    /** Holds every trigger and run of the jobs in the group. */
    record OfJobGroup(String group) implements Pause {
        @Override
        public String toString() {
            return "job group " + group + " was paused";
        }
    }

    /** Holds every trigger and run. */
    record OfEverything() implements Pause {
        @Override
        public String toString() {
            return "everything was paused";
        }
    }
}

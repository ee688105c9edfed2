package dev.rubidium.application.context;

import dev.rubidium.application.duty.Alarm;
import dev.rubidium.application.duty.TimeSource;

/**
 * The alarms of a node's duties, through which they wake each other.
 *
 * @param acquire takes due triggers
 * @param start lets the firings that were taken ahead start
 * @param misfire handles misfires while acquisition is behind
 * @param complete stores results
 * @param removeJobs deletes the jobs that have lost their last trigger
 * @param checkIn renews the lease
 * @param recover recovers silent members
 * @param watch enforces timeouts
 * @param cancel looks for cancellations
 * @param release frees the work that waits behind a limit with room, or behind a pause that was lifted
 * @param prune bounds the history
 * @param activity stores this node's totals
 */
public record Alarms(
        Alarm acquire,
        Alarm start,
        Alarm misfire,
        Alarm complete,
        Alarm removeJobs,
        Alarm checkIn,
        Alarm recover,
        Alarm watch,
        Alarm cancel,
        Alarm release,
        Alarm prune,
        Alarm activity) {

    static Alarms on(TimeSource time) {
        return new Alarms(
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time),
                new Alarm(time));
    }
}

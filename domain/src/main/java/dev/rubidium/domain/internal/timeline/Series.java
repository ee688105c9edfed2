package dev.rubidium.domain.internal.timeline;

/** The bare times of a schedule, in {@link Millis}, before a calendar and an end are applied. */
interface Series {
    /** The first time at or after {@code time}, or {@link Millis#NEVER}. */
    long atOrAfter(long time);

    /** How many times fall after {@code after} and not after {@code until}, which is the later of the two. */
    long count(long after, long until);
}

package dev.rubidium.benchmarks.chaos;

import java.util.List;
import java.util.stream.Stream;

/** The promises that a chaos run checks. */
enum Check {
    AT_MOST_ONCE("ran twice without being recovered"),
    ONE_RESULT("result accepted from a recovered node"),
    NOTHING_LOST("occurrence lost"),
    NO_OVERLAP("non-concurrent job overlapped"),
    WITHIN_LIMIT("limit exceeded"),
    CUT_OFFS_REPORTED("run unreported or misreported"),
    RETRIES_KEPT("retry lost"),
    FOLLOW_UPS_KEPT("follow-up lost"),
    DATA_INTACT("data damaged"),
    WITHDRAWALS_KEPT("ran though rolled back or replaced"),
    KEYS_HELD("two runs under a one-off's key"),
    PAUSES_HELD("ran though paused"),
    KEEPS_FIRING("steady job stalled"),
    WITHIN_HEAP("out of memory"),
    NOTHING_STUCK("trigger, run or node stuck");

    private final String breach;

    Check(String breach) {
        this.breach = breach;
    }

    /** What it means when this check fails. */
    String breach() {
        return breach;
    }

    List<String> violations(Evidence evidence) {
        Stream<String> found = switch (this) {
            case AT_MOST_ONCE -> Accounts.ranTwice(evidence);
            case ONE_RESULT -> Accounts.recordedTwice(evidence);
            case NOTHING_LOST -> Stream.concat(Accounts.neverRan(evidence), Accounts.neverRecovered(evidence));
            case NO_OVERLAP ->
                Overlaps.beyond(1, evidence, job -> Kind.of(job).neverOverlaps() ? job.toString() : null);
            case WITHIN_LIMIT ->
                Overlaps.beyond(Kind.LIMIT, evidence, job -> Kind.of(job).limit());
            case CUT_OFFS_REPORTED -> Accounts.misreported(evidence);
            case RETRIES_KEPT -> Accounts.neverRetried(evidence);
            case FOLLOW_UPS_KEPT -> Accounts.neverFollowedUp(evidence);
            case DATA_INTACT -> Expectations.damagedData(evidence);
            case WITHDRAWALS_KEPT -> Expectations.ranThoughWithdrawn(evidence);
            case KEYS_HELD -> Expectations.sharedAKey(evidence);
            case PAUSES_HELD -> Expectations.ranThoughPaused(evidence);
            case KEEPS_FIRING -> new Liveness(evidence.timeline()).stalls(evidence.ledger());
            case WITHIN_HEAP -> evidence.outOfMemory().stream();
            case NOTHING_STUCK -> evidence.leftOver().stream();
        };
        return found.toList();
    }
}

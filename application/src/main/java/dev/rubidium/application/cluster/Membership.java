package dev.rubidium.application.cluster;

import dev.rubidium.application.context.FencedException;
import dev.rubidium.application.context.NodeContext;
import dev.rubidium.application.context.Transactions;
import dev.rubidium.application.duty.Duty;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.cluster.Member;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's place in the cluster. As a duty it checks in, and joins again if others have recovered it. */
public final class Membership implements Duty {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final Duration SUSPECT_POLL = Duration.ofMillis(250);

    private final NodeContext node;
    private final Transactions transactions;
    private final AtomicReference<@Nullable Lease> lease = new AtomicReference<>();
    private volatile LongConsumer onLoss = member -> {};
    private volatile boolean standby;
    private volatile boolean leaving;
    private volatile List<Member> silentPeers = List.of();
    private long healthySince;
    private boolean healthy;
    private @Nullable Instant storeTimeAtLastCheckIn;

    /** Not yet a member. */
    public Membership(NodeContext node, Transactions transactions) {
        this.node = node;
        this.transactions = transactions;
    }

    /** Says what to do about the runs of a member that others have recovered. */
    public void onLoss(LongConsumer action) {
        onLoss = action;
    }

    /** The time between check-ins. */
    public Duration interval() {
        return node.settings().lease().dividedBy(JobStore.CHECK_INS_PER_LEASE);
    }

    /** Becomes a new member. If the commit is in doubt, the row that it may leave is recovered like any silent one. */
    public void join() {
        long began = node.time().monotonicMicros();
        long id = node.ids().member();
        transactions.run(work -> {
            Instant now = work.now();
            work.changes()
                    .members()
                    .insert(new Member(
                            id,
                            node.settings().nodeName(),
                            node.settings().lease(),
                            now,
                            now,
                            node.jobTypes().get(),
                            standby));
        });
        lease.set(new Lease(id, began));
        storeTimeAtLastCheckIn = null;
        node.alarms().acquire().ring();
    }

    /** Leaves the cluster, unless it still has runs: those others must recover, once its lease has run out. */
    public void leave() {
        Lease last = lease.getAndSet(null);
        if (last != null) {
            transactions.run(work -> {
                boolean present =
                        work.tx().lockMember(last.member(), LockMode.WAIT).isPresent();
                if (present
                        && work.tx()
                                .claimed(new ClaimSelection.OfMember(last.member()))
                                .isEmpty()) {
                    work.changes().members().delete(last.member());
                }
            });
        }
    }

    /** Keeps checking in, but does not join again. */
    public void prepareToLeave() {
        leaving = true;
    }

    /** Tells the others whether this node takes work. */
    public void setStandby(boolean standby) {
        this.standby = standby;
        node.alarms().checkIn().ring();
    }

    /** The member that this node believes itself to be, whether or not its lease holds; -1 if none. */
    public long lastKnown() {
        Lease current = lease.get();
        return current == null ? -1 : current.member();
    }

    /** Whether this node is this member, and no other node can have taken it for dead. */
    public boolean holds(long member) {
        Lease current = lease.get();
        return current != null && current.member() == member && holds(current);
    }

    /** This node's member, if its lease holds. */
    public OptionalLong member() {
        Lease current = lease.get();
        return current != null && holds(current) ? OptionalLong.of(current.member()) : OptionalLong.empty();
    }

    /** Runs a step as this node's member. Without a lease it is put off, and a fence ends the membership. */
    public Duration asMember(LongFunction<Duration> step) {
        OptionalLong member = member();
        try {
            return member.isPresent() ? step.apply(member.getAsLong()) : interval();
        } catch (FencedException fenced) {
            lose(fenced.member());
            return interval();
        }
    }

    /** Learns that others have recovered this member. */
    public void lose(long member) {
        Lease before = lease.getAndUpdate(current -> current != null && current.member() == member ? null : current);
        if (before != null && before.member() == member) {
            onLoss.accept(member);
            node.alarms().checkIn().ring();
            node.listeners()
                    .report(
                            "Node " + node.settings().nodeName()
                                    + " was silent for longer than its lease, and others have recovered it. It interrupts its runs, drops their results and joins again",
                            null);
        }
    }

    /** The peers that the last check-in found ripe for recovery. */
    public List<Member> silentPeers() {
        return silentPeers;
    }

    @Override
    public Duration step() {
        Lease current = lease.get();
        boolean wasHealthy = healthy;
        healthy = false;
        silentPeers = List.of();
        if (current == null) {
            if (leaving) {
                return UNTIL_WOKEN;
            }
            join();
            return Duration.ZERO;
        }
        long began = node.time().monotonicMicros();
        JobStore.Roster roster =
                node.store().checkIn(current.member(), node.jobTypes().get(), standby);
        if (roster.members().stream().noneMatch(member -> member.id() == current.member())) {
            lose(current.member());
            return Duration.ZERO;
        }
        if (!holds(current)) {
            node.alarms().acquire().ring();
        }
        lease.compareAndSet(current, new Lease(current.member(), began));
        // After a gap of its own, this node cannot tell a dead peer from one that the same outage cut off.
        if (clockJumped(roster.now(), current)
                || !wasHealthy
                || node.since(current.renewedAt())
                                .compareTo(node.settings().lease().dividedBy(2))
                        > 0) {
            healthySince = node.time().monotonicMicros();
        }
        healthy = true;
        return watchPeers(current.member(), roster);
    }

    /** After a jump of the store's clock every peer looks silent, until each has checked in again. */
    private boolean clockJumped(Instant now, Lease before) {
        Instant last = storeTimeAtLastCheckIn;
        storeTimeAtLastCheckIn = now;
        Duration jump =
                last == null ? Duration.ZERO : Duration.between(last, now).minus(node.since(before.renewedAt()));
        boolean jumped = jump.abs().compareTo(node.settings().lease().dividedBy(2)) > 0;
        if (jumped) {
            LOG.warn("The store's clock has jumped from about {} to {}", now.minus(jump), now);
        }
        return jumped;
    }

    /** Finds the peers to recover, and times the next check-in so that it sees the next lease run out. */
    private Duration watchPeers(long self, JobStore.Roster roster) {
        Duration wait = interval();
        List<Member> silent = new ArrayList<>();
        for (Member peer : roster.members()) {
            if (peer.id() == self) {
                continue;
            }
            Duration untilExpiry = peer.isLive(roster.now())
                    ? Duration.between(roster.now(), peer.expiresAt()).plusMillis(1)
                    : Duration.ZERO;
            Duration untilTrusted = peer.lease().minus(node.since(healthySince));
            Duration untilDead = untilExpiry.compareTo(untilTrusted) > 0 ? untilExpiry : untilTrusted;
            if (untilDead.compareTo(Duration.ZERO) <= 0) {
                silent.add(peer);
                untilDead = SUSPECT_POLL;
            }
            wait = untilDead.compareTo(wait) < 0 ? untilDead : wait;
        }
        silentPeers = silent;
        if (!silent.isEmpty()) {
            node.alarms().recover().ring();
        }
        return wait;
    }

    private boolean holds(Lease current) {
        return node.time().monotonicMicros() - current.renewedAt()
                < node.settings().lease().toMillis() * 1000;
    }

    private record Lease(long member, long renewedAt) {}
}

package dev.rubidium.simulation;

import dev.rubidium.application.store.ChangeSet;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Follows who is in the cluster, and checks that nobody is put out too soon or loses too much. */
final class Members {
    private final World world;
    private final Map<Long, SimulatedNode> nodes = new HashMap<>();
    private final Set<Long> live = new HashSet<>();
    private final Map<Long, Instant> lastCheckIn = new HashMap<>();
    private final Map<Long, Integer> lostUnbegun = new HashMap<>();

    Members(World world) {
        this.world = world;
    }

    void committed(Commit commit) {
        for (ChangeSet changes : commit.changes()) {
            for (long id : changes.members().inserted().keySet()) {
                nodes.put(id, commit.writer());
                live.add(id);
                checkedIn(id);
            }
            changes.members().updated().keySet().forEach(id -> putOut(id, commit.writer()));
            changes.members().deleted().forEach(id -> putOut(id, commit.writer()));
        }
    }

    void checkedIn(long member) {
        lastCheckIn.put(member, world.now());
    }

    boolean isLive(long member) {
        return live.contains(member);
    }

    SimulatedNode nodeOf(long member) {
        return nodes.get(member);
    }

    /** Counts an ordinary run that is on record as lost although it never began. */
    void lostUnbegun(long member) {
        int count = lostUnbegun.merge(member, 1, Integer::sum);
        world.promises()
                .require(
                        count <= nodes.get(member).scheduler().settings().workers(),
                        () -> "a crash lost " + count + " ordinary runs that had not begun");
    }

    private void putOut(long member, SimulatedNode writer) {
        boolean silent = world.now().isAfter(lastCheckIn.get(member).plus(World.LEASE));
        world.promises()
                .require(
                        !live.remove(member) || nodes.get(member) == writer || silent,
                        () -> "a member was recovered within its lease");
    }
}

package dev.rubidium.simulation;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.StoreException;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.contract.Proxies;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One node's line to the store: it fails, loses replies, finds rows busy, leaves data unread, and shows every commit to
 * the promises.
 */
final class FaultyStore implements JobStore {
    private final World world;
    private final SimulatedNode node;
    private final JobStore store;

    FaultyStore(World world, SimulatedNode node) {
        this.world = world;
        this.node = node;
        this.store = world.soundStore();
    }

    @Override
    public <T> T transact(Function<StoreTransaction, T> work) {
        failSometimes();
        boolean commitIsLost = world.fault(0.005);
        List<ChangeSet> written = new ArrayList<>();
        T result = store.transact(tx -> {
            T value = work.apply(watched(tx, written));
            if (commitIsLost) {
                throw new OutcomeUnknownException("injected: the commit was lost", null);
            }
            return value;
        });
        if (world.promises().committed(node, world.calls().current(), written)) {
            world.faults().justAfterCommit(node);
        }
        if (world.fault(0.01) || node.isDead()) {
            throw new OutcomeUnknownException("injected: the reply was lost", null);
        }
        return result;
    }

    @Override
    public <T> T read(Function<StoreReader, T> work) {
        failSometimes();
        return store.read(reader -> work.apply(Proxies.of(
                StoreReader.class,
                (proxy, method, arguments) ->
                        world.unreadData().in(method.getName(), Proxies.forward(reader, method, arguments)))));
    }

    @Override
    public Roster checkIn(long member, Set<String> jobTypes, boolean standby) {
        failSometimes();
        world.promises().members().checkedIn(member);
        return store.checkIn(member, jobTypes, standby);
    }

    @Override
    public boolean markStarted(long member, long sequence) {
        failSometimes();
        boolean present = store.markStarted(member, sequence);
        world.faults().justAfterCommit(node);
        failSometimes();
        return present;
    }

    @Override
    public boolean isDurable() {
        return true;
    }

    @Override
    public void close() {}

    private void failSometimes() {
        if (node.isCutOff() || world.fault(0.005)) {
            throw new StoreException("injected: no connection", null);
        }
    }

    private StoreTransaction watched(StoreTransaction tx, List<ChangeSet> written) {
        BusyRows busy = new BusyRows(world);
        return Proxies.of(StoreTransaction.class, (proxy, method, arguments) -> {
            String name = method.getName();
            if (name.equals("apply")) {
                ChangeSet changes = (ChangeSet) arguments[0];
                world.promises().require(!UnreadData.isIn(changes), () -> "data was stored without being fetched");
                busy.applied(changes);
                written.add(changes);
            }
            return world.unreadData().in(name, busy.thin(name, arguments, Proxies.forward(tx, method, arguments)));
        });
    }
}

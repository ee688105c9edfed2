package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A transaction on a database without shared locks. The store's own transactions take turns on one row, so they need row
 * locks only against callers' transactions, which take no turn because they may stay open for long.
 */
final class TurnTakingTransaction extends TableTransaction {
    private final boolean hasTurn;

    private TurnTakingTransaction(Tables tables, Mappers mappers, boolean hasTurn) {
        super(tables, mappers, mappers);
        this.hasTurn = hasTurn;
    }

    static TurnTakingTransaction inTurn(Tables tables, Mappers mappers, Duration wait) {
        var unused = mappers.get(GateMapper.class).token(tables.dialect().lockPatiently(wait));
        return new TurnTakingTransaction(tables, mappers, true);
    }

    static TurnTakingTransaction ofCaller(Tables tables, Mappers mappers) {
        return new TurnTakingTransaction(tables, mappers, false);
    }

    @Override
    public Gate lockGate(LockMode mode) {
        if (mode != LockMode.SHARE) {
            own.get(GateMapper.class).lockAllShares();
        } else if (!hasTurn) {
            own.get(GateMapper.class).lockOneShare();
        }
        return gate(own, new Sql());
    }

    @Override
    public Optional<Gate> tryShareGate() {
        return Optional.of(lockGate(LockMode.SHARE));
    }

    /** Such a database would lock every row of the queue before it applied the limit, so this reads first and locks by key. */
    @Override
    List<StoredTrigger> lockFirst(int count, BiFunction<Integer, Sql, List<StoredTrigger>> queue) {
        List<StoredTrigger> locked = new ArrayList<>();
        for (int seen = 0; locked.size() < count; ) {
            int wanted = count - locked.size();
            List<StoredTrigger> next = queue.apply(wanted, Sql.of("OFFSET ?", seen));
            Map<TriggerKey, StoredTrigger> held = KeyedRows.TRIGGERS.select(
                    tables, own, next.stream().map(StoredTrigger::key).toList(), LockMode.TRY);
            next.stream()
                    .filter(trigger -> trigger.equals(held.remove(trigger.key())))
                    .forEach(locked::add);
            if (next.size() < wanted) {
                break;
            }
            seen += wanted;
        }
        // A caller's commit between two reads can shift a row into both.
        return seenOnce(locked);
    }

    private static List<StoredTrigger> seenOnce(List<StoredTrigger> triggers) {
        Set<TriggerKey> keys = new HashSet<>();
        return triggers.stream().filter(trigger -> keys.add(trigger.key())).toList();
    }

    @Override
    public List<StoredTrigger> lockWaiting(Map<LimitKey, Integer> counts) {
        TriggerMapper mapper = own.get(TriggerMapper.class);
        return counts.entrySet().stream()
                .flatMap(limit ->
                        lockFirst(
                                limit.getValue(), (most, rest) -> mapper.union(waitingFor(limit.getKey(), most, rest)))
                                .stream())
                .sorted(StoredTrigger.QUEUE_ORDER)
                .toList();
    }
}

package dev.rubidium.contract;

import dev.rubidium.Scheduler;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStoreFactory;
import org.junit.jupiter.api.Nested;

/**
 * What every store must do, at the port and through a {@link Scheduler}. To check a store, extend this class or, if
 * the store runs several transactions at once, {@link RowLockingStoreContract}.
 */
public abstract class StoreContract {
    /**
     * The store under test, which must take its time from the given clock. It is called once for each test, and each
     * test uses new scheduler names, so all may share one database.
     */
    protected abstract JobStoreFactory newStore(TimeSource time);

    @Nested
    class Transactions extends TransactionContract {}

    @Nested
    class JobRows extends JobRowContract {}

    @Nested
    class TriggerRows extends TriggerRowContract {}

    @Nested
    class RunRows extends RunRowContract {}

    @Nested
    class LargeData extends LargeDataContract {}

    @Nested
    class Queues extends QueueContract {}

    @Nested
    class ClusterRows extends ClusterRowContract {}

    @Nested
    class HistoryRows extends HistoryRowContract {}

    @Nested
    class Lifecycles extends LifecycleContract {}

    @Nested
    class Verbs extends SchedulingContract {}

    @Nested
    class Declarations extends DeclarationContract {}

    @Nested
    class Jobs extends JobContract {}

    @Nested
    class Timetables extends ScheduleContract {}

    @Nested
    class Misfires extends MisfireContract {}

    @Nested
    class Pauses extends PauseContract {}

    @Nested
    class Holds extends HoldContract {}

    @Nested
    class Runs extends RunContract {}

    @Nested
    class TakenAhead extends TakenAheadContract {}

    @Nested
    class Fairness extends FairnessContract {}

    @Nested
    class Times extends TimeContract {}

    @Nested
    class Limits extends LimitContract {}

    @Nested
    class Retries extends RetryContract {}

    @Nested
    class Interrupts extends InterruptContract {}

    @Nested
    class Histories extends HistoryContract {}

    @Nested
    class Listeners extends ListenerContract {}

    @Nested
    class Inspections extends InspectionContract {}

    @Nested
    class Restores extends RestoreContract {}
}

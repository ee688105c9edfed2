package dev.rubidium.application.event;

import dev.rubidium.JobListener;
import dev.rubidium.ListenerManager;
import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.application.duty.Driver;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.Matcher;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.Trigger;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a node's listeners and calls them, so that none can harm the scheduler or another listener. Workers and callers
 * make their calls themselves. The calls of the scheduler's own threads go through each listener's mailbox.
 */
public final class Listeners implements ListenerManager {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    /** About the bytes that a waiting call takes, besides any job data. */
    private static final long CALL_WEIGHT = 300;

    private final Driver driver;
    private final TimeSource time;
    private final List<Registration<JobListener>> jobListeners = new CopyOnWriteArrayList<>();
    private final List<Registration<TriggerListener>> triggerListeners = new CopyOnWriteArrayList<>();
    private final List<Registration<SchedulerListener>> schedulerListeners = new CopyOnWriteArrayList<>();
    private volatile BooleanSupplier onDutyThread = () -> false;

    /** With no listener. */
    public Listeners(Driver driver, TimeSource time) {
        this.driver = driver;
        this.time = time;
    }

    /** Says how to tell that the calling thread is one of the scheduler's own. */
    public void keepOffThreads(BooleanSupplier isDutyThread) {
        onDutyThread = isDutyThread;
    }

    @Override
    public void addJobListener(JobListener listener, Matcher... matchers) {
        jobListeners.add(registration(listener, matchers));
    }

    @Override
    public void addTriggerListener(TriggerListener listener, Matcher... matchers) {
        triggerListeners.add(registration(listener, matchers));
    }

    @Override
    public void addSchedulerListener(SchedulerListener listener) {
        schedulerListeners.add(registration(listener));
    }

    @Override
    public boolean removeJobListener(JobListener listener) {
        return jobListeners.removeIf(each -> each.listener().equals(listener));
    }

    @Override
    public boolean removeTriggerListener(TriggerListener listener) {
        return triggerListeners.removeIf(each -> each.listener().equals(listener));
    }

    @Override
    public boolean removeSchedulerListener(SchedulerListener listener) {
        return schedulerListeners.removeIf(each -> each.listener().equals(listener));
    }

    /** Calls the listeners of a job, on the worker's thread. */
    public void tellOfJob(JobKey key, Consumer<JobListener> call) {
        for (Registration<JobListener> each : jobListeners) {
            call(each, key, call);
        }
    }

    /** Calls the listeners of a trigger, on the worker's thread. */
    public void tellOfTrigger(TriggerKey key, Consumer<TriggerListener> call) {
        for (Registration<TriggerListener> each : triggerListeners) {
            call(each, key, call);
        }
    }

    /** Tells the listeners of a trigger that it has misfired. */
    public void tellOfMisfire(Trigger trigger, long skipped) {
        deliver(
                triggerListeners,
                trigger.data().weight(),
                each -> call(each, trigger.key(), listener -> listener.triggerMisfired(trigger, skipped)));
    }

    /** Calls the scheduler's listeners, with news that holds data of this weight. */
    public void tell(long weight, Consumer<SchedulerListener> call) {
        deliver(schedulerListeners, weight, each -> call(each, null, call));
    }

    /** Tells the scheduler's listeners of new entries of the history. */
    public void tellOfEntries(List<Run> entries) {
        if (hasSchedulerListeners()) {
            entries.forEach(entry -> tell(entry.weight(), listener -> listener.runRecorded(entry)));
        }
    }

    /** Whether {@link #tell} would call anyone. */
    public boolean hasSchedulerListeners() {
        return !schedulerListeners.isEmpty();
    }

    /** Whether a listener overrides the method of this name. News that nobody hears need not be read from the store. */
    public boolean anyOverrides(String method) {
        return notified().anyMatch(each -> each.overridden().contains(method));
    }

    /** Logs an error and tells the scheduler's listeners. */
    public void report(String message, @Nullable Throwable cause) {
        LOG.error(message, cause);
        deliver(schedulerListeners, message.length(), each -> {
            try {
                each.listener().schedulerError(message, cause);
            } catch (Throwable failure) {
                LOG.error(
                        "Listener {} threw as it heard of an error",
                        each.listener().getClass().getName(),
                        failure);
            }
        });
    }

    /** Whether every call has been made. */
    public boolean isIdle() {
        return notified().allMatch(each -> each.mailbox().isIdle());
    }

    /** Whether the calling thread is making a call from a mailbox. */
    public boolean runsCurrentThread() {
        return notified().anyMatch(each -> each.mailbox().runsCurrentThread());
    }

    /** The listeners that are stuck or too slow, in words. */
    public List<String> problems() {
        return notified().flatMap(each -> each.mailbox().problem().stream()).toList();
    }

    private Stream<Registration<?>> notified() {
        return Stream.concat(schedulerListeners.stream(), triggerListeners.stream());
    }

    private <L> void deliver(List<Registration<L>> registrations, long weight, Consumer<Registration<L>> call) {
        boolean later = !registrations.isEmpty() && onDutyThread.getAsBoolean();
        for (Registration<L> each : registrations) {
            if (later) {
                each.mailbox().post(() -> call.accept(each), CALL_WEIGHT + weight);
            } else {
                call.accept(each);
            }
        }
    }

    private <L> void call(Registration<L> each, @Nullable Key key, Consumer<L> call) {
        try {
            if (key == null
                    || each.matchers().isEmpty()
                    || each.matchers().stream().anyMatch(matcher -> matcher.matches(key))) {
                call.accept(each.listener());
            }
        } catch (Throwable failure) {
            report("Listener " + each.listener().getClass().getName() + " threw", failure);
        }
    }

    private <L> Registration<L> registration(L listener, Matcher... matchers) {
        Set<Class<?>> kinds = Set.of(JobListener.class, TriggerListener.class, SchedulerListener.class);
        Set<String> overridden = Stream.of(
                        Objects.requireNonNull(listener, "listener").getClass().getMethods())
                .filter(method -> !kinds.contains(method.getDeclaringClass()))
                .map(method -> method.getName())
                .collect(Collectors.toSet());
        return new Registration<>(listener, List.of(matchers), overridden, new Mailbox(listener, driver, time));
    }

    private record Registration<L>(L listener, List<Matcher> matchers, Set<String> overridden, Mailbox mailbox) {}
}

package dev.rubidium.bootstrap;

import dev.rubidium.Scheduler;
import dev.rubidium.application.node.NodeHooks;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a scheduler's extensions through their life. Building a scheduler must touch nothing, yet the very first call
 * must find the declared calendars and limits, so extensions are prepared on the way into that call.
 */
final class Extensions implements NodeHooks {
    private static final Logger LOG = LoggerFactory.getLogger(Extensions.class);

    private final List<SchedulerExtension> extensions;
    private int prepared;
    private int started;
    private boolean preparing;
    private volatile boolean ready;
    private boolean stopped;

    Extensions(List<SchedulerExtension> extensions) {
        this.extensions = List.copyOf(extensions);
    }

    @Override
    public void beforeUse(Scheduler scheduler) {
        if (!ready) {
            prepareTheRest(scheduler);
        }
    }

    private synchronized void prepareTheRest(Scheduler scheduler) {
        // An extension calls the scheduler while it is being prepared.
        if (preparing || stopped) {
            return;
        }
        preparing = true;
        try {
            for (; prepared < extensions.size(); prepared++) {
                extensions.get(prepared).prepare(scheduler);
            }
            ready = true;
        } finally {
            preparing = false;
        }
    }

    @Override
    public synchronized void beforeStart(Scheduler scheduler) {
        for (; !stopped && started < prepared; started++) {
            extensions.get(started).start(scheduler);
        }
    }

    @Override
    public synchronized void afterShutdown() {
        stopped = true;
        while (prepared > 0) {
            SchedulerExtension extension = extensions.get(--prepared);
            try {
                extension.stop();
            } catch (RuntimeException e) {
                LOG.error(
                        "Extension {} did not stop cleanly",
                        extension.getClass().getName(),
                        e);
            }
        }
    }
}

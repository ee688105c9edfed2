package dev.rubidium.cli.node;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Catches SIGTERM and SIGINT. A shutdown hook would not do: the hooks of jobs' libraries would close their resources
 * while runs are still ending, and the exit code would be 143.
 */
final class StopSignals {
    private final CountDownLatch received = new CountDownLatch(1);

    private StopSignals() {}

    static StopSignals install() {
        StopSignals signals = new StopSignals();
        // sun.misc.Signal is exported for this purpose, but naming it draws a compiler warning that cannot be
        // suppressed.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            MethodHandle countDown = MethodHandles.publicLookup()
                    .findVirtual(CountDownLatch.class, "countDown", MethodType.methodType(void.class))
                    .bindTo(signals.received);
            Object handler = MethodHandleProxies.asInterfaceInstance(
                    handlerType, MethodHandles.dropArguments(countDown, 0, signal));
            for (String name : List.of("TERM", "INT")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "This Java runtime cannot catch signals; it needs the module jdk.unsupported", e);
        }
        return signals;
    }

    boolean wasReceived() {
        return received.getCount() == 0;
    }

    /** Waits for a signal, or until the time is up. */
    void await(@Nullable Duration limit) throws InterruptedException {
        var unused = received.await(limit == null ? Long.MAX_VALUE : limit.toMillis(), TimeUnit.MILLISECONDS);
    }
}

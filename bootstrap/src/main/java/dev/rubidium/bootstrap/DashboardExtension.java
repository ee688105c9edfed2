package dev.rubidium.bootstrap;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.web.Dashboard;
import dev.rubidium.adapters.web.DashboardSettings;
import dev.rubidium.bootstrap.internal.Classes;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Serves the dashboard from its scheduler's first start until its shutdown, and logs where. It needs {@code
 * rubidium-adapters-web} on the class path, and serves one scheduler.
 */
public final class DashboardExtension implements SchedulerExtension {
    private final DashboardSettings settings;
    private volatile @Nullable Dashboard dashboard;

    /** With these settings. */
    public DashboardExtension(DashboardSettings settings) {
        this.settings = Objects.requireNonNull(settings, "settings");
    }

    /** On the loopback address, with a generated token. Port 0 takes any that is free. */
    public static DashboardExtension onPort(int port) {
        if (!Classes.isPresent("dev.rubidium.adapters.web.Dashboard")) {
            throw new IllegalArgumentException(
                    "The dashboard needs dev.rubidium:rubidium-adapters-web on the class path, or 'requires dev.rubidium.adapters.web' in a module");
        }
        return new DashboardExtension(DashboardSettings.onPort(port));
    }

    /** The dashboard, with its port and token, while it runs. */
    public Optional<Dashboard> dashboard() {
        return Optional.ofNullable(dashboard);
    }

    @Override
    public void start(Scheduler scheduler) {
        if (dashboard != null) {
            throw new IllegalStateException("This dashboard already serves a scheduler. Give each scheduler its own");
        }
        dashboard = Dashboard.start(scheduler, settings).announce();
    }

    @Override
    public void stop() {
        dashboard().ifPresent(Dashboard::close);
        dashboard = null;
    }
}

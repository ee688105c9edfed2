package dev.rubidium.benchmarks.neighbours;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.adapters.web.Dashboard;
import dev.rubidium.adapters.web.DashboardSettings;
import dev.rubidium.testdb.DatabaseServer;
import dev.rubidium.testdb.TcpProxy;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** The database goes away while monitors ask how the node is. The steady job is judged only until then. */
final class Outages {
    private static final Duration BETWEEN_PROBES = Duration.ofMillis(500);
    private static final Duration BEFORE_THE_OUTAGE = Duration.ofMillis(1500);

    private Outages() {}

    static void cutOff(Stage stage) throws Exception {
        play(stage, TcpProxy::refuse);
    }

    static void hangs(Stage stage) throws Exception {
        play(stage, TcpProxy::swallow);
    }

    private static void play(Stage stage, Consumer<TcpProxy> outage) throws Exception {
        TcpProxy network = DatabaseServer.at(stage.url()).newDatabase().newProxy();
        Scheduler node = stage.builder(JdbcStore.url(network.url())).build();
        Dashboard dashboard = Dashboard.start(node, DashboardSettings.onPort(0));
        status(dashboard, "health");
        status(dashboard, "metrics");
        stage.start(node);
        Thread.sleep(BEFORE_THE_OUTAGE.toMillis());
        stage.steady.hold(Instant.now());
        outage.accept(network);
        for (int n = 0; n < stage.size(); n++) {
            for (String page : new String[] {"health", "metrics"}) {
                stage.inBackground(() -> stage.repeat(
                        BETWEEN_PROBES, () -> stage.calls.bystander("/" + page, () -> status(dashboard, page))));
            }
        }
        stage.awaitEnd();
        stage.require(
                status(dashboard, "health") == HttpURLConnection.HTTP_UNAVAILABLE, "/health did not show the outage");
    }

    private static int status(Dashboard dashboard, String page) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) dashboard.url().resolve(page).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestProperty("Authorization", "Bearer " + dashboard.token());
        try {
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }
}

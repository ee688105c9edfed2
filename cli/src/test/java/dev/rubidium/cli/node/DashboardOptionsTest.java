package dev.rubidium.cli.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.web.Dashboard;
import dev.rubidium.adapters.web.DashboardSettings;
import dev.rubidium.bootstrap.SchedulerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class DashboardOptionsTest {
    private static final String TOKEN = "0123456789abcdef";
    private static final String URL = "https://ops.example.com/jobs/";

    @TempDir
    Path folder;

    @Test
    void eachOptionGivesItsSetting() throws IOException {
        assertThat(settings(
                        "--dashboard=8080",
                        "--dashboard-bind=127.0.0.2",
                        "--dashboard-url=" + URL,
                        "--dashboard-read-only",
                        tokenFile(TOKEN)))
                .isEqualTo(DashboardSettings.onPort(8080)
                        .withAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 2}))
                        .withPublicUrl(URI.create(URL))
                        .withReadOnly(true)
                        .withToken(TOKEN));
    }

    @ParameterizedTest
    @ValueSource(strings = {TOKEN + "\n", "\uFEFF" + TOKEN + "\r\n", "\n " + TOKEN + "\n\n"})
    void aTokenFileIsReadAsEditorsSaveIt(String text) throws IOException {
        assertThat(settings("--dashboard=0", tokenFile(text)).token()).isEqualTo(TOKEN);
    }

    @Test
    void aMissingTokenFileOrPortIsExplained() {
        assertThatThrownBy(() -> settings("--dashboard=0", "--dashboard-token-file=" + folder.resolve("absent")))
                .hasMessageContaining("absent cannot be read");
        assertThatThrownBy(() -> settings("--dashboard-read-only")).hasMessageContaining("--dashboard PORT");
    }

    @Test
    void behindAProxyTheAnnouncementStillGivesThePortThatWasPicked() {
        try (Scheduler scheduler =
                        SchedulerBuilder.newScheduler().store("memory").build();
                Dashboard dashboard = Dashboard.start(scheduler, settings("--dashboard=0", "--dashboard-url=" + URL))) {
            assertThat(dashboard.announcement()).contains(URL, "port " + dashboard.port());
        }
    }

    private String tokenFile(String text) throws IOException {
        return "--dashboard-token-file=" + Files.writeString(folder.resolve("token"), text);
    }

    private static DashboardSettings settings(String... args) {
        return CommandLine.populateCommand(new DashboardOptions(), args)
                .settings()
                .orElseThrow();
    }
}

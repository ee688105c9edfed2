package dev.rubidium.quartz.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerSettings;
import dev.rubidium.bootstrap.SchedulerFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuartzPropertiesTest {
    @TempDir
    Path folder;

    @Test
    void theEquivalentHasEverySettingAndAccountsForTheRest() throws IOException {
        assertThat(equivalent(sample() + "org.quartz.dataSource.main.URL = jdbc:mariadb://db/billing"))
                .startsWith(
                        "rubidium.store = jdbc:mysql://db/billing",
                        "rubidium.store.user = billing",
                        "rubidium.store.password = ${RUBIDIUM_STORE_PASSWORD}",
                        "rubidium.name = billing",
                        "rubidium.workers = 25",
                        "rubidium.misfireThreshold = 2 minutes",
                        "rubidium.lease = 27500 milliseconds",
                        "rubidium.jobListeners = com.acme.Audit")
                .anyMatch(line -> line.startsWith("# org.quartz.plugin.mail.apiKey: NOT CARRIED"));
    }

    @Test
    void theEquivalentMakesAScheduler() throws IOException {
        List<String> lines = equivalent("""
                org.quartz.scheduler.instanceName = reports
                org.quartz.threadPool.threadCount = 3
                org.quartz.jobStore.misfireThreshold = 1500
                """);
        try (Scheduler scheduler = SchedulerFactory.from(Files.write(folder.resolve("rubidium.properties"), lines))
                .newScheduler()) {
            SchedulerSettings settings = scheduler.settings();
            assertThat(List.of(settings.name(), settings.workers(), settings.misfireThreshold()))
                    .containsExactly("reports", 3, Duration.ofMillis(1500));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://db/billing?user=a&password=s3cr3t@x",
                "jdbc:mysql://a:s3cr3t?@db/billing",
                "jdbc:mysql://address=(host=db)(password=s3cr3t)/billing",
                "jdbc:sqlserver://db;password=s3cr3t",
                "jdbc:oracle:thin:a/s3cr3t@db:1521:billing"
            })
    void noPasswordIsShown(String url) throws IOException {
        assertThat(equivalent(sample() + "org.quartz.dataSource.main.URL = " + url))
                .noneMatch(line -> line.contains("s3cr3t"));
    }

    @Test
    void aDriversMessageDoesNotRepeatThePassword() {
        Outcome outcome = Outcome.of("import-quartz", "--verbose", "--url", "jdbc:nothing:thin:a/s3cr3t@db");
        assertThat(outcome.refused()).contains("No suitable driver").doesNotContain("s3cr3t");
    }

    @Test
    void theWayThatAFileIsSavedDoesNotMatter() throws IOException {
        String saved = "\uFEFF"
                + sample().replaceFirst("#.*\n", "")
                        .replace("\n", "  \r\n\r\n")
                        .replace("threadCount = ", "THREADCOUNT:");
        assertThat(equivalent(saved)).isEqualTo(equivalent(sample()));
        assertThat(equivalent(sample().replace("\norg.", "\nspring.quartz.properties.org.")))
                .isEqualTo(equivalent(sample()));
        Path latin = Files.writeString(
                folder.resolve("latin.properties"), "org.quartz.scheduler.instanceName=Zürich", ISO_8859_1);
        assertThat(QuartzProperties.read(latin).schedulerName()).contains("Zürich");
    }

    @Test
    void textThatQuartzWouldGarbleIsPointedOut() throws IOException {
        assertThat(equivalent("org.quartz.scheduler.instanceName=Zürich"))
                .anyMatch(line -> line.contains("instanceName is not ASCII"));
    }

    @Test
    void aFileThatCannotMeanOneThingIsRefused() throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.properties"), sample(), UTF_16);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QuartzProperties.read(wide))
                .withMessageContaining("UTF-16");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> equivalent(sample().replace(" 20000", " 20.000")))
                .withMessageContaining("clusterCheckinInterval");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> equivalent(sample() + "org.quartz.threadpool.threadcount=1"))
                .withMessageContaining("set twice");
    }

    private static String sample() throws IOException {
        return Samples.text("quartz.properties");
    }

    private List<String> equivalent(String text) throws IOException {
        QuartzProperties quartz = QuartzProperties.read(Files.writeString(folder.resolve("quartz.properties"), text));
        return EquivalentSettings.of(quartz, Optional.empty(), Optional.empty());
    }
}

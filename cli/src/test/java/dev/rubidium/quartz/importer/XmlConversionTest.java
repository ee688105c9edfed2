package dev.rubidium.quartz.importer;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.cli.jobsfile.JobsFile;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlConversionTest {
    @TempDir
    Path folder;

    @Test
    void theJobsFilePassesCheckAndHoldsWhatTheXmlSaid() throws IOException {
        Path output = folder.resolve("jobs.yaml");
        Outcome converted = convert(sample(), "--output", output);
        converted.succeeded();
        assertThat(Outcome.of("check", output).succeeded()).contains("is valid");

        JobsFile.DeclaredJob job =
                JobsFile.read(output, getClass().getClassLoader()).jobs().get(0);
        assertThat(job.detail().key()).hasToString("billing.report");
        assertThat(job.detail().description()).isEqualTo("Zürich: \"daily\" # report");
        assertThat(job.detail().requestsRecovery()).isTrue();
        assertThat(job.detail().data().asMap())
                .containsEntry("retries", "3")
                .containsEntry("note", "first\nsecond: & last")
                .containsEntry("empty", null);
        List<Trigger> triggers =
                job.triggers().stream().map(JobsFile.DeclaredTrigger::trigger).toList();
        assertThat(triggers)
                .extracting(trigger -> trigger.key().toString())
                .containsExactly("DEFAULT.nightly", "billing.burst", "DEFAULT.at-start", "DEFAULT.monthly");
        assertThat(triggers)
                .extracting(Trigger::schedule)
                .containsExactly(
                        Schedules.cron("0 30 2 * * ?")
                                .inZone(ZoneId.of("Europe/Paris"))
                                .onMisfire(CalendarMisfirePolicy.DO_NOTHING),
                        new SimpleSchedule(Duration.ofMillis(1500), 10, SimpleMisfirePolicy.IGNORE),
                        Schedules.once(),
                        Schedules.calendarInterval(1, ChronoUnit.MONTHS).inZone(ZoneId.of("Asia/Tokyo")));
        assertThat(triggers.get(0).priority()).isEqualTo(7);
        assertThat(triggers.get(1).start()).isEqualTo("2090-01-15T00:00:00Z");
        assertThat(triggers.get(1).end()).isEqualTo("2090-02-15T08:00:00Z");

        assertThat(converted.section("Not carried"))
                .contains("delete-jobs-in-group", "DEFAULT.workdays", "DEFAULT.expired");
        assertThat(converted.section("Times that will differ"))
                .contains("nightly", "monthly", "at-start")
                .doesNotContain("burst");
    }

    @Test
    void anotherFileIsNeverOverwritten() throws IOException {
        Path output = folder.resolve("jobs.yaml");
        convert(sample(), "--output", output).succeeded();
        convert(sample(), "--output", output).succeeded();
        Files.writeString(output, "jobs: []\n");
        assertThat(convert(sample(), "--output", output).refused()).contains("exists");
        assertThat(output).hasContent("jobs: []");
    }

    @Test
    void theWayThatAFileIsSavedDoesNotMatter() throws IOException {
        String clean = convert(sample()).succeeded();
        assertThat(convert("\uFEFF" + sample().replace("\n", "\r\n")).succeeded())
                .isEqualTo(clean);
        assertThat(convert(sample().replaceFirst(" xmlns=\"[^\"]*\"", "").replace(">true<", "> TRUE <"))
                        .succeeded())
                .isEqualTo(clean);
        Path wide = Files.writeString(folder.resolve("wide.xml"), sample().replace("UTF-8", "UTF-16"), UTF_16);
        assertThat(Outcome.of("import-quartz", "--xml", wide, "--quartz-zone", "Asia/Tokyo")
                        .succeeded())
                .isEqualTo(clean);
    }

    @Test
    void anEntityCannotReadAnotherFile() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private text");
        Outcome outcome = convert(sample().replace(
                        "<job-scheduling-data",
                        "<!DOCTYPE d [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><job-scheduling-data")
                .replace("<value>3", "<value>&e;"));
        assertThat(outcome.refused()).contains("line 2: A DOCTYPE is not allowed");
        assertThat(outcome.toString()).doesNotContain("private text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <recover>true</recover> | <recovery>true</recovery> | line 13: <job> cannot hold <recovery>
            <recover>true | <recover>1 | Write true or false
            >1500< | >1,500< | digits alone
            Europe/Paris | Europe/Pariss | no time zone 'Europe/Pariss'
            2090-01-15T09:00:00 | 01/02/2090 | Write a time as
            DO_NOTHING | FIRE_NOW | not a misfire instruction of this kind
            <name>monthly | <name>nightly | DEFAULT.nightly is defined twice
            </schedule> | </shedule> | must be terminated
            """)
    void aMalformedFileIsRefusedWithItsLineAndCause(String right, String wrong, String cause) throws IOException {
        Outcome outcome = convert(sample().replace(right, wrong));
        assertThat(outcome.refused()).contains(cause).containsPattern("quartz_jobs.xml: line \\d+: ");
        assertThat(outcome.out()).isEmpty();
    }

    private static String sample() throws IOException {
        return Samples.text("quartz_jobs.xml");
    }

    private Outcome convert(String xml, Object... more) throws IOException {
        Path file = Files.writeString(folder.resolve("quartz_jobs.xml"), xml);
        return Outcome.of(
                Stream.concat(Stream.of("import-quartz", "--xml", file, "--quartz-zone", "Asia/Tokyo"), Stream.of(more))
                        .toArray());
    }
}

package dev.rubidium.cli.jobsfile;

import static dev.rubidium.cli.jobsfile.Yaml.file;
import static dev.rubidium.cli.jobsfile.Yaml.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.rubidium.cli.yaml.InvalidFileException;
import dev.rubidium.cli.yaml.YamlDocument;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadJobsFileTest {
    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("", 1, "empty"),
                arguments("jobs:\n", 1, "'jobs' has no value"),
                arguments("jobs: null\n", 1, "[]"),
                arguments("- name: a\n", 1, "starts with 'jobs:'"),
                arguments("jobs: []\n---\njobs: []\n", 3, "second YAML document"),
                arguments("jobs:\n\t- name: a\n", 2, "TAB"),
                arguments("jobs:\n  - name: a\n", 2, "one of: command, type"),
                arguments("jobs:\n  - command: [date]\n", 2, "'name' is missing"),
                arguments("jobs:\n  - {name: a, command: echo hello}\n", 2, "without a shell"),
                arguments("jobs:\n  - {name: a, command: [echo, a: b]}\n", 2, "put it in quotes"),
                arguments("jobs:\n  - {name: a, type: com.acme.Gone}\n", 2, "--classpath"),
                arguments("jobs:\n  - {name: a, type: java.lang.String}\n", 2, "does not implement"),
                arguments(
                        "jobs:\n  - {name: a, command: date}\n  - {name: a, command: date}\n",
                        3,
                        "already defined on line 2"),
                arguments("jobs: []\nlisteners: [java.lang.String]\n", 2, "is not a JobListener"),
                arguments("jobs: []\nlimits:\n  a: -1\n", 3, "0 or more"),
                arguments(
                        "jobs: []\ncalendars:\n  a: {monthly: 1, base: b}\n  b: {monthly: 2, base: a}\n",
                        4,
                        "circle: a, b, a"),
                arguments("jobs: []\ncalendars:\n  a: {weekly: [mon, tue, wed, thu, fri, sat, sun]}\n", 3, "every day"),
                arguments(
                        "jobs: []\ncalendars:\n  a:\n    holidays:\n      - 2030-01-01\n      - 01/02/2030\n",
                        6,
                        "year first"),
                arguments("zone:\u00a0UTC\njobs: []\n", 1, "no-break"),
                arguments(job("group: billing\u00a0"), 4, "no-break"),
                arguments(job("trigers: []"), 4, "Did you mean 'triggers'?"),
                arguments(job("retries: 3"), 4, "Did you mean 'retry'?"),
                arguments(job("name: other"), 4, "twice; the first is on line 2"),
                arguments(job("Name: other"), 4, "twice; the first is on line 2"),
                arguments(job("type: com.acme.Report"), 4, "not both"),
                arguments(job("timeout:"), 4, "has no value"),
                arguments(job("timeout: 30"), 4, "no unit"),
                arguments(job("timeout: 1:30"), 4, "as a duration"),
                arguments(job("recover: maybe"), 4, "neither true nor false"),
                arguments(job("limit: database"), 4, "not one of this file's limits"),
                arguments(job("on-failure: repot"), 4, "Did you mean 'report'?"),
                arguments(job("retry: {attempts: 0, delay: 1s}"), 4, "at least 1"),
                arguments(job("retry: {attempts: 2, delay: 1s, factor: 2}"), 4, "needs a 'max-delay'"),
                arguments(job("data: !!java.net.URL {}"), 4, "not supported"),
                arguments(job("data: &loop {a: *loop}"), 4, "no complete anchor"),
                arguments(job("triggers:\n      - cron: */5 * * * *"), 5, "needs quotes"),
                arguments(job("triggers:\n      - cron: * * * * *"), 5, "needs quotes"),
                arguments(job("triggers:\n      - cron: @daily"), 5, "needs quotes"),
                arguments(job("triggers: [{cron: 0 1,2 * * *}]"), 4, "comma needs quotes"),
                arguments(job("triggers: [{cron: '0 0 25 * * ?'}]"), 4, "25"),
                arguments(job("triggers: [{cron: '@daily', zone: Europe/Berln}]"), 4, "Europe/Berlin"),
                arguments(job("triggers: [{cron: '@daily', every: 5s}]"), 4, "not both"),
                arguments(job("triggers: [{cron: '@daily', repeat: 2}]"), 4, "goes with"),
                arguments(job("triggers: [{every: 5s, misfire: do-nothing}]"), 4, "not a misfire policy of 'every'"),
                arguments(job("triggers: [{every: 0s}]"), 4, "from 1 ms"),
                arguments(job("triggers: [{every: 5s}, {every: 5000ms}]"), 4, "already defined"),
                arguments(job("triggers: [{at: 2030-01-01}]"), 4, "in which zone"),
                arguments(job("triggers: [{at: 2030-02-30T00:00:00Z}]"), 4, "not a date"),
                arguments(job("triggers: [{at: 2030-03-31 02:30, zone: Europe/Berlin}]"), 4, "does not exist"),
                arguments(job("triggers: [{at: 2030-10-27 02:30, zone: Europe/Berlin}]"), 4, "comes twice"),
                arguments(
                        job("triggers: [{every: 1h, zone: UTC, start: 2031-01-01, end: 2030-01-01}]"),
                        4,
                        "before it starts"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsReportedWithItsLineAndCause(String text, int line, String cause) {
        assertThatThrownBy(() -> file(text))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        InvalidFileException.class,
                        error -> assertThat(error.line()).isEqualTo(line));
    }

    @Test
    void anAliasBombIsRefusedWithoutBeingExpanded() {
        StringBuilder bomb = new StringBuilder("x-0: &a0 [x]\n");
        for (int level = 1; level < 30; level++) {
            bomb.append("x-%d: &a%d [%s]\n".formatted(level, level, ("*a" + (level - 1) + " , ").repeat(9)));
        }

        assertThatThrownBy(() -> file(bomb + job("data: {a: *a29 }"))).hasMessageContaining("aliases expanded");
    }

    @Test
    void depthIsBoundedEvenWhenAliasesBuildIt() {
        StringBuilder chain = new StringBuilder("x-0: &a0 []\n");
        for (int level = 1; level <= 1500; level++) {
            chain.append("x-%d: &a%d [*a%d ]\n".formatted(level, level, level - 1));
        }

        assertThatThrownBy(() -> file(chain + job("data: {a: *a1500 }"))).hasMessageContaining("32 levels deep");
        assertThatThrownBy(() -> file("jobs: " + "[".repeat(100_000))).hasMessageContaining("48 levels deep");
    }

    @Test
    void aFileThatIsTooLargeOrNotTextIsRefused() {
        assertThatThrownBy(() -> file(new byte[YamlDocument.MAX_BYTES + 1])).hasMessageContaining("larger than 8 MB");
        assertThatThrownBy(() -> file(job("description: caf\u00e9 noir").getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("save it as UTF-8");
    }
}

package dev.rubidium.cli.jobsfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.cli.yaml.InvalidFileException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JunkJobsFileTest {
    private static final String VALID = """
            zone: Europe/Berlin
            limits: {database: 4}
            calendars:
              a: {holidays: [2030-12-25], base: b}
              b: {daily: {from: 22:00, to: 06:00}, zone: UTC}
              c: {annual: [12-25]}
            jobs:
              - name: report
                command: [sh, -c, "date"]
                retry: {attempts: 5, delay: 30s, max-delay: 1h, jitter: 0.5}
                limit: database
                on-failure: report
                data: &data {region: eu, list: [1, 2.5]}
                triggers:
                  - {cron: "0 0 12 * * ?", calendar: a, data: *data }
                  - {at: 2030-01-01T00:00:00Z, priority: 9}
                  - {daily-interval: 15m, from: 9:00, days: [mon], end: 2031-01-01}
                  - {calendar-interval: 3 months, jitter: 5m, misfire: ignore}
            """;

    @Example
    void theFileThatIsDamagedStartsOutValid() {
        assertThat(firstTimes(VALID.getBytes(StandardCharsets.UTF_8))).hasSize(4);
    }

    @Property(tries = 500, seed = "1")
    void anyBytesGiveAFileOrAClearError(@ForAll byte[] content) {
        readOrExplain(content);
    }

    @Property(tries = 4000, seed = "2")
    void aDamagedFileGivesAFileOrAClearError(@ForAll("damaged") String text) {
        readOrExplain(text.getBytes(StandardCharsets.UTF_8));
    }

    @Provide
    Arbitrary<String> damaged() {
        Arbitrary<String> junk = Arbitraries.oneOf(
                Arbitraries.strings()
                        .withChars("{}[]:,-?*&!|>'\"#%@\\ \t\n09axU")
                        .ofMaxLength(4),
                Arbitraries.strings().ofMaxLength(3),
                Arbitraries.of(
                        "",
                        "~",
                        "[]",
                        "{}",
                        "''",
                        "-1",
                        "999999999",
                        "99999999999999999999",
                        "<<: ",
                        "---\n",
                        "*data ",
                        "\"\\ud800\"",
                        "\"\\UFFFFFFFF\"",
                        "\"\\0\"",
                        "%YAML 9.9\n---\n",
                        "+999999999-12-31",
                        "x".repeat(300)));
        Arbitrary<String> spliced = Combinators.combine(
                        Arbitraries.integers().between(0, VALID.length()),
                        Arbitraries.integers().between(0, 12),
                        junk)
                .as((at, cut, text) ->
                        VALID.substring(0, at) + text + VALID.substring(Math.min(VALID.length(), at + cut)));
        Arbitrary<String> replaced = Combinators.combine(
                        Arbitraries.of(Pattern.compile("[\\w/.-]+(:\\d[\\w:]*)?")
                                .matcher(VALID)
                                .results()
                                .toList()),
                        junk)
                .as((word, text) -> VALID.substring(0, word.start()) + text + VALID.substring(word.end()));
        return Arbitraries.oneOf(spliced, replaced);
    }

    private static List<Instant> firstTimes(byte[] content) {
        JobsFile file = Yaml.file(content);
        Instant now = Instant.parse("2029-01-01T00:00:00Z");
        return file.triggers().stream()
                .map(trigger -> file.firstTime(trigger, ZoneOffset.UTC, now))
                .toList();
    }

    private static void readOrExplain(byte[] content) {
        try {
            assertThat(firstTimes(content)).doesNotContainNull();
        } catch (InvalidFileException error) {
            assertThat(error.getMessage())
                    .isNotBlank()
                    .isNotEqualTo("null")
                    .doesNotContain("Exception")
                    .hasSizeLessThan(1600);
        }
    }
}

package dev.rubidium.bootstrap.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.domain.internal.value.Times;
import java.time.Duration;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            15s                    | PT15S
            15 SEC                 | PT15S
            500ms                  | PT0.5S
            .5s                    | PT0.5S
            5 min.                 | PT5M
            1h30m                  | PT1H30M
            1H 30M                 | PT1H30M
            1 hour, and 30 minutes | PT1H30M
            1,5 hours              | PT1H30M
            01:30:00               | PT1H30M
            pt1h30m                | PT1H30M
            2\u00a0days            | P2D
            P2W                    | P14D
            0                      | PT0S
            """)
    void readsWhatPeopleType(String text, Duration meant) {
        assertThat(Durations.parse(" " + text + "\r\n")).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            15        | no unit
            1M        | minutes or months
            1,000 ms  | thousands or decimals
            2 months  | no fixed length
            P1M       | ISO 8601
            -5s       | without a sign
            PT-5S     | between zero and 100 years
            40000d    | between zero and 100 years
            0.5ms     | whole number of milliseconds
            1h30      | a number
            5:00      | a number
            5m 5m     | same unit twice
            3 parsecs | 'parsecs' is not a unit
            ''        | a number
            """)
    void saysWhyItRefusesTheRest(String text, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse(text))
                .withMessageContaining(reason);
    }

    @Property(seed = "1", tries = 300)
    void readsEveryDurationInIsoAndInParts(@ForAll @LongRange(max = 3_000_000_000_000L) long millis) {
        Duration duration = Duration.ofMillis(millis);
        String parts = "%dd %dh %dm %ds %dms"
                .formatted(
                        duration.toDays(),
                        duration.toHoursPart(),
                        duration.toMinutesPart(),
                        duration.toSecondsPart(),
                        duration.toMillisPart());

        assertThat(Durations.parse(duration.toString())).isEqualTo(duration);
        assertThat(Durations.parse(parts)).isEqualTo(duration);
    }

    @Property(seed = "2", tries = 3000)
    void junkGivesADurationInRangeOrAClearError(@ForAll("junk") String text) {
        try {
            assertThat(Durations.parse(text)).isBetween(Duration.ZERO, Times.MAX_DURATION);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith("Cannot read '");
        }
    }

    @Provide
    Arbitrary<String> junk() {
        Arbitrary<String> pieces = Arbitraries.of(
                "0",
                "1",
                "59",
                "99999999999999999999",
                ".",
                ",",
                ":",
                " ",
                "-",
                "P",
                "T",
                "s",
                "M",
                "ms",
                "h",
                "d",
                "w",
                "e9",
                "and",
                "\u0663");
        return Arbitraries.oneOf(
                Arbitraries.strings(), pieces.list().ofMaxSize(7).map(list -> String.join("", list)));
    }
}

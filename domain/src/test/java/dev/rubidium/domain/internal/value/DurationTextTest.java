package dev.rubidium.domain.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PT0.001S  | 1 millisecond      | 1 ms
            PT1.25S   | 1250 milliseconds  | 1.2 s
            PT59.999S | 59999 milliseconds | 59 s
            PT90S     | 90 seconds         | 1 min 30 s
            PT10M5S   | 605 seconds        | 10 min
            PT1H      | 1 hour             | 1 h
            PT90M     | 90 minutes         | 1 h 30 min
            PT25H     | 25 hours           | 1 d 1 h
            P1000DT1H | 24001 hours        | 1,000 d
            """)
    void theExactFormLosesNothingAndTheBriefOneRoundsDown(Duration duration, String exact, String brief) {
        assertThat(DurationText.exact(duration)).isEqualTo(exact);
        assertThat(DurationText.brief(duration)).isEqualTo(brief);
    }
}

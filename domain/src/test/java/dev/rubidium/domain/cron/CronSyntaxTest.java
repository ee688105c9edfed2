package dev.rubidium.domain.cron;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronSyntaxTest {
    /** A Tuesday. */
    private static final Instant NEW_YEAR = Instant.parse("2030-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /35 * * * * ?                  | 0,35 * * * * ?
            5/15 * * * * ?                 | 5,20,35,50 * * * * ?
            0 0 22-4/3 * * ?               | 0 0 1,4,22 * * ?
            0/60 0/60 * * * ?              | 0 0 * * * ?
            0 45 11/24 ? * *               | 0 45 11 * * ?
            0 */24 * * *                   | 0 0 0 * * ?
            0 50-10/60 * * * ?             | 0 50 * * * ?
            0 5/0 * * * ?                  | 0 5 * * * ?
            0 5-7/0 * * * ?                | 0 5,6,7 * * * ?
            0 ,5,,7, * * * ?               | 0 5,7 * * * ?
            0 0 9 * * *                    | 0 0 9 * * ?
            0 0 9 * * MON                  | 0 0 9 ? * 2
            0 0 9 ? * monday-Friday        | 0 0 9 ? * 2,3,4,5,6
            0 0 9 ? * MON-FRI/2            | 0 0 9 ? * 2,4,6
            0 0 9 ? * FRI-MON              | 0 0 9 ? * 1,2,6,7
            0 0 9 ? * L                    | 0 0 9 ? * 7
            0 0 9 ? * FRIDAYL              | 0 0 9 ? * 6L
            0 0 9 1 November-Feb ?         | 0 0 9 1 1,2,11,12 ?
            0 0 9 1 1 ? 2031-2037/3        | 0 0 9 1 1 ? 2031,2034,2037
            0 0 9 5C * ?                   | 0 0 9 5 * ?
            0 0 9 ? * 1C                   | 0 0 9 ? * SUN
            30 9 * * 0                     | 0 30 9 ? * SUN
            30 9 * * 7                     | 0 30 9 ? * SUN
            30 9 * * 1-5                   | 0 30 9 ? * MON-FRI
            30 9 * * 5-7                   | 0 30 9 ? * FRI,SAT,SUN
            30 9 * * 0-7                   | 0 30 9 * * ?
            30 9 * * */2                   | 0 30 9 ? * SUN,TUE,THU,SAT
            30 9 */1 * 1                   | 0 30 9 ? * MON
            30 9 * * 5#3                   | 0 30 9 ? * FRI#3
            @hourly                        | 0 0 * * * ?
            @daily                         | 0 0 0 * * ?
            @Midnight                      | 0 0 0 * * ?
            @weekly                        | 0 0 0 ? * SUN
            @monthly                       | 0 0 0 1 * ?
            @yearly                        | 0 0 0 1 1 ?
            @annually                      | 0 0 0 1 1 ?
            """)
    void aShorthandFiresLikeItsLongForm(String shorthand, String longForm) {
        assertThat(times(shorthand, day -> true).limit(30).toList())
                .isNotEmpty()
                .isEqualTo(times(longForm, day -> true).limit(30).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 9 L * ?          | 2030-01-31 2030-02-28 2030-03-31
            0 0 9 L-3 * ?        | 2030-01-28 2030-02-25 2030-03-28
            0 0 9 L-30 * ?       | 2030-01-01 2030-03-01 2030-05-01
            0 0 9 LW * ?         | 2030-01-31 2030-02-28 2030-03-29
            0 0 9 L-3W 4,6,7 ?   | 2030-04-26 2030-06-27 2030-07-29
            0 0 9 1W 6,9,10 ?    | 2030-06-03 2030-09-02 2030-10-01
            0 0 9 31W * ?        | 2030-01-31 2030-03-29 2030-05-31
            0 0 9 2,19W,L * ?    | 2030-01-02 2030-01-18 2030-01-31
            0 0 9 ? * 6L         | 2030-01-25 2030-02-22 2030-03-29
            0 0 9 ? * 6#3        | 2030-01-18 2030-02-15 2030-03-15
            0 0 9 ? 2 MON#5      | 2044-02-29 2072-02-29 2112-02-29
            0 9 9 * MON          | 2030-01-07 2030-01-09 2030-01-14
            """)
    void theDayFieldsSelectTheDocumentedDays(String text, String days) {
        assertThat(firstThreeDays(text, day -> true)).isEqualTo(days);
    }

    @Test
    void aDayMarkedWithCMovesToTheFirstIncludedDayEvenInAnotherMonth() {
        Predicate<LocalDate> workdays = day -> day.getDayOfWeek().getValue() <= 5;
        assertThat(firstThreeDays("0 0 9 5C * ?", workdays)).isEqualTo("2030-01-07 2030-02-05 2030-03-05");
        assertThat(firstThreeDays("0 0 9 ? * 1C", workdays)).isEqualTo("2030-01-07 2030-01-14 2030-01-21");
        assertThat(firstThreeDays("0 0 9 31C MAR ?", workdays)).isEqualTo("2030-04-01 2031-03-31 2032-03-31");
        assertThat(firstThreeDays("0 0 9 5C,12 * ?", workdays)).isEqualTo("2030-01-07 2030-01-12 2030-02-05");
    }

    @Test
    void aMovedDayIsStillFoundWhenTheSearchStartsAfterTheMarkedDay() {
        Instant sunday = Instant.parse("2030-01-06T12:00:00Z");
        assertThat(CronExpression.parse("0 0 9 5C * ?")
                        .nextAfter(sunday, UTC, day -> day.getDayOfWeek().getValue() <= 5))
                .contains(Instant.parse("2030-01-07T09:00:00Z"));
    }

    @Test
    void aMarkedDayWithNowhereToGoIsAnError() {
        assertThatThrownBy(() -> CronExpression.parse("0 0 9 5C * ?").nextAfter(NEW_YEAR, UTC, day -> false))
                .isInstanceOf(InvalidCronException.class)
                .hasMessageContaining("the calendar excludes all 3660 days from 2030-01-01");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 0 10am * * ?            | the hour field cannot be '10AM': allowed are 0-23
            99 0 9 * * ?              | the second field cannot be '99': allowed are 0-59
            0 0 9 1 JU ?              | the month field cannot be 'JU': allowed are 1-12, JAN-DEC
            0 0/61 9 * * ?            | the step must be 0-60
            0 */25 * * *              | the step must be 0-24
            H 9 * * *                 | give the trigger a jitter
            h/15 * * * *              | give the trigger a jitter
            0 3,H(0-7)/2 * * *        | give the trigger a jitter
            0 9 * * H                 | give the trigger a jitter
            0 0 9 1 * MON             | write ? in one of them
            0 0 9 * * 2               | 1 is Sunday in Quartz but Monday in Spring
            0 0 9 * * MON-6           | 1 is Sunday in Quartz but Monday in Spring
            0 0 9 * * */2             | 1 is Sunday in Quartz but Monday in Spring
            0 0 9 ? * ?               | write * in the other
            0 0 9 ? * MON,FRI#3       | cannot be part of a list
            0 0 9 ? * FRI#6           | must be 1-5
            0 0 9 L-31 * ?            | the offset must be 0-30
            0 0 9 1 1 ? 2035-2031     | cannot run backwards
            0 0 9 1 1 ? 2200          | allowed are 1970-2199
            0 9 * * 8                 | 0 and 7 are Sunday
            0 9 * *                   | but has 4
            " "                       | but has 0
            @reboot                   | the shortcuts are @hourly
            """)
    void junkIsRefusedWithTheFieldTheTextAndWhatIsAllowed(String text, String reason) {
        assertThatThrownBy(() -> CronExpression.parse(text))
                .isInstanceOf(InvalidCronException.class)
                .hasMessageContainingAll("'" + text + "'", reason);
    }

    @Test
    void anOverLongExpressionIsRefusedWithoutBeingRepeated() {
        assertThatThrownBy(() -> CronExpression.parse("0,".repeat(500) + "0 * * * * ?"))
                .hasMessage("A cron expression can have 1000 characters, but this one has 1011");
    }

    @Test
    void caseAndSpacingChangeOnlyTheText() {
        String pasted = "\uFEFF 0\t0  9\u00A0? * mon\r\n";
        CronExpression clean = CronExpression.parse("0 0 9 ? * MON");
        assertThat(CronExpression.parse(pasted))
                .isEqualTo(clean)
                .hasSameHashCodeAs(clean)
                .hasToString(pasted)
                .isNotEqualTo(CronExpression.parse("0 0 9 ? * TUE"));
    }

    @Test
    void timesEndWithTheYearFieldOrTheYear9999() {
        assertThat(times("0 0 9 30 2 ?", day -> true)).isEmpty();
        assertThat(times("0 0 9 1 1 ? 2029-2031", day -> true)).hasSize(2);
        CronExpression always = CronExpression.parse("* * * * * ?");
        Instant last = Instant.parse("9999-12-31T23:59:59Z");
        assertThat(always.nextAfter(last.minusMillis(1), UTC)).contains(last);
        assertThat(always.nextAfter(last, UTC)).isEmpty();
        assertThat(always.nextAfter(Instant.MAX, UTC)).isEmpty();
        assertThat(always.nextAfter(Instant.MIN, UTC)).contains(Instant.parse("0001-01-01T00:00:00Z"));
    }

    private static String firstThreeDays(String text, Predicate<LocalDate> included) {
        List<String> days = times(text, included)
                .limit(3)
                .map(time -> LocalDate.ofInstant(time, UTC).toString())
                .toList();
        return String.join(" ", days);
    }

    private static Stream<Instant> times(String text, Predicate<LocalDate> included) {
        CronExpression cron = CronExpression.parse(text);
        return Stream.iterate(
                        cron.nextAfter(NEW_YEAR, UTC, included),
                        Optional::isPresent,
                        time -> cron.nextAfter(time.orElseThrow(), UTC, included))
                .map(Optional::orElseThrow);
    }
}

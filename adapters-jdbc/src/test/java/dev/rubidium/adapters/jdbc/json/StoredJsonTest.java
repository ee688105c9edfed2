package dev.rubidium.adapters.jdbc.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** The texts here are what databases hold. They must open in every later release, so never edit one: add another. */
class StoredJsonTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
    private static final LocalTime NINE = LocalTime.of(9, 0);
    private static final LocalTime FIVE = LocalTime.of(17, 0, 30);

    private static final Map<String, Schedule> SCHEDULES = Map.of(
            "{'kind':'simple','misfire':3,'interval':'PT1M30S','repeat':4}",
            Schedules.every(Duration.ofSeconds(90)).withRepeatCount(4).onMisfire(SimpleMisfirePolicy.FIRE_NOW),
            "{'kind':'cron','misfire':4,'cron':'0 0 2 * * ?','zone':'Europe/Paris'}",
            Schedules.cron("0 0 2 * * ?").inZone(PARIS).onMisfire(CalendarMisfirePolicy.DO_NOTHING),
            "{'kind':'calendar','misfire':1,'amount':3,'unit':'MONTHS'}",
            Schedules.calendarInterval(3, ChronoUnit.MONTHS),
            "{'kind':'daily','misfire':1,'interval':'PT1H','from':'09:00','to':'17:00:30','days':['MONDAY'],'repeat':-1}",
            Schedules.dailyInterval(Duration.ofHours(1), NINE, FIVE).onDays(DayOfWeek.MONDAY),
            "{'kind':'delay','misfire':2,'delay':'PT0.25S'}",
            Schedules.fixedDelay(Duration.ofMillis(250)).onMisfire(CalendarMisfirePolicy.IGNORE));

    private static final Map<String, Calendar> CALENDARS = Map.of(
            "{'kind':'annual','days':['--02-29']}",
            Calendar.annual(MonthDay.of(2, 29)),
            "{'kind':'monthly','days':['1','31']}",
            Calendar.monthly(1, 31),
            "{'kind':'holiday','days':['2030-12-25'],'zone':'Europe/Paris','base':{'kind':'weekly','days':['SATURDAY','SUNDAY']}}",
            Calendar.holidays(LocalDate.of(2030, 12, 25)).inZone(PARIS).basedOn(Calendar.weekends()),
            "{'kind':'daily','from':'09:00','to':'17:00:30','inverted':true}",
            Calendar.onlyBetween(NINE, FIVE),
            "{'kind':'cron','cron':'* * 3 * * ?'}",
            Calendar.cron("* * 3 * * ?"));

    private static final String JOB =
            "{'description':'d','data':{'a':[1,2.0,null]},'durable':true,'recover':true,'exclusive':true,"
                    + "'persistsData':true,'limit':'l','timeout':'PT1M','retry':{'attempts':3,'delay':'PT1S','factor':2.0,"
                    + "'maxDelay':'PT1H','jitter':0.2},'pauseAfter':2,'onFailure':{'group':'g','name':'f'},"
                    + "'onSuccess':{'group':'g','name':'s'},'declared':[{'group':'g','name':'t'}]}";
    private static final String TRIGGER =
            "{'end':'2031-01-01T00:00:00Z','data':{'a':true},'description':'d','overlap':2,'jitter':'PT5S',"
                    + "'limit':'l','carried':{'group':'g','name':'t','id':'1-2','planned':'2030-01-01T00:00:00Z','attempt':2,'cause':3}}";
    private static final String INPUT = "{'priority':9,'limit':'l','data':{'a':'b'}}";
    private static final String PAUSES =
            "{'all':true,'triggers':['a'],'jobs':['b'],'resumedTriggers':['c'],'resumedJobs':['d']}";

    /** From here on, the texts of schema version 2, in which data has columns of its own. */
    private static final String DATA = "{'data':{'a':[1,2.0,null]},'inherited':{'b':true},'metadata':{'c':'d'}}";

    private static final String JOB_2 = JOB.replace("'data':{'a':[1,2.0,null]},", "");
    private static final String JOB_COPY =
            "{'recover':true,'data':{'a':1},'metadata':{'b':2},'type':'t','incarnation':-7}";
    private static final String TRIGGER_2 =
            "{'end':'2031-01-01T00:00:00Z','description':'d','overlap':2,'jitter':'PT5S','limit':'l'}";
    private static final String FOLLOWED = "{'group':'g','name':'j','run':'1-2','error':'e'}";
    private static final String INPUT_2 = "{'origin':1,'followed':" + FOLLOWED
            + ",'priority':9,'limit':'l','previous':'2030-01-01T00:00:00Z','next':'2030-01-02T00:00:00Z'}";
    private static final String PAUSES_2 = "{'all':true,'triggers':['a'],'jobs':['b']}";

    private static final JobRef REF = new JobRef(JobKey.jobKey("job"), "type", 1);

    private static final List<Function<byte[], Object>> DECODERS = List.of(
            ScheduleJson::decode,
            CalendarJson::decode,
            DataJson::decode,
            json -> JobJson.decode(REF, json, DataJson.NONE, json),
            json -> JobJson.decodeCopy(REF.key(), json),
            StoredJsonTest::trigger,
            json -> RunJson.decodeOrigin(1, json),
            json -> RunJson.decodeInput(json, DataJson.NONE),
            NamesJson::decodePauses,
            NamesJson::decodeJobTypes);

    @Test
    void everyKindOfScheduleHasItsStoredText() {
        SCHEDULES.forEach((text, schedule) -> {
            assertThat(ScheduleJson.decode(bytes(text))).isEqualTo(schedule);
            assertThat(ScheduleJson.encode(schedule)).isEqualTo(bytes(text));
        });
        assertThat(ScheduleJson.encode(Schedules.once())).isNull();
    }

    @Test
    void everyKindOfCalendarHasItsStoredText() {
        CALENDARS.forEach((text, calendar) -> {
            assertThat(CalendarJson.decode(bytes(text))).isEqualTo(calendar);
            assertThat(CalendarJson.encode(calendar)).isEqualTo(bytes(text));
        });
    }

    @Test
    void everyFieldOfTheOtherTextsIsReadAndWrittenBack() {
        assertThat(DataJson.decode(bytes(DATA)).encode()).isEqualTo(bytes(DATA));
        assertThat(JobJson.encode(JobJson.decode(REF, bytes(JOB_2), DataJson.NONE, null)))
                .isEqualTo(bytes(JOB_2));
        assertThat(JobJson.encodeCopy(JobJson.decodeCopy(REF.key(), bytes(JOB_COPY))))
                .isEqualTo(bytes(JOB_COPY));
        assertThat(trigger(bytes(TRIGGER_2)).encode()).isEqualTo(bytes(TRIGGER_2));
        assertThat(RunJson.encodeFollowed(RunJson.decodeOrigin(1, bytes(FOLLOWED))))
                .isEqualTo(bytes(FOLLOWED));
        assertThat(RunJson.encodeInput(RunJson.decodeInput(bytes(INPUT_2), DataJson.NONE)))
                .isEqualTo(bytes(INPUT_2));
        assertThat(NamesJson.encodePauses(NamesJson.decodePauses(bytes(PAUSES_2))))
                .isEqualTo(bytes(PAUSES_2));
    }

    @Test
    void theDefinitionsOfVersion1StillOpen() {
        assertThat(JobJson.encode(JobJson.decode(REF, bytes(JOB), DataJson.NONE, null)))
                .isEqualTo(bytes(JOB_2));
        assertThat(trigger(bytes(TRIGGER)).encode()).isEqualTo(bytes(TRIGGER_2));
        assertThat(DataJson.decode(bytes(INPUT)).data().asMap()).isEqualTo(Map.of("a", "b"));
        assertThat(NamesJson.encodePauses(NamesJson.decodePauses(bytes(PAUSES))))
                .isEqualTo(bytes(PAUSES_2));
    }

    @Test
    void everyPlainOriginHasItsStoredNumber() {
        Map.of(
                        2,
                        new Origin.Scheduled(false),
                        3,
                        new Origin.Scheduled(true),
                        4,
                        new Origin.Backfill(),
                        5,
                        new Origin.Manual())
                .forEach((code, origin) -> {
                    assertThat(RunJson.originCode(origin)).isEqualTo(code);
                    assertThat(RunJson.decodeOrigin(code, null)).isEqualTo(origin);
                });
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> CalendarJson.decode(bytes("{'base':".repeat(100_000))))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Property(seed = "1", tries = 300)
    void anyBytesGiveAValueOrAClearError(@ForAll byte[] junk) {
        assertDecodesOrRefuses(junk);
    }

    @Property(seed = "2", tries = 2000)
    void aDamagedTextGivesAValueOrAClearError(@ForAll("damaged") String text) {
        assertDecodesOrRefuses(bytes(text));
    }

    /** A stored text with one of its values replaced. */
    @Provide
    Arbitrary<String> damaged() {
        List<String> texts = Stream.of(
                        SCHEDULES.keySet(),
                        CALENDARS.keySet(),
                        Set.of(JOB, JOB_COPY, TRIGGER, DATA, INPUT_2, FOLLOWED, PAUSES))
                .flatMap(Set::stream)
                .sorted()
                .toList();
        Arbitrary<String> junk = Arbitraries.of(
                "null",
                "''",
                "'x'",
                "-1",
                "0",
                "99999999999",
                "1e999",
                "9".repeat(30),
                "[]",
                "[null]",
                "{}",
                "true",
                "'\\ud800'",
                "'PT9999999999999H'",
                "'-PT1S'",
                "'+999999999-01-01T00:00:00Z'",
                "'FOREVER'",
                "");
        return Combinators.combine(Arbitraries.of(texts), Arbitraries.integers().between(0, 999), junk)
                .as((text, choice, value) -> {
                    var values = Pattern.compile("(?<=':|\\[)('[^']*'|[-\\w.]+)")
                            .matcher(text)
                            .results()
                            .toList();
                    var chosen = values.get(choice % values.size());
                    return text.substring(0, chosen.start()) + value + text.substring(chosen.end());
                });
    }

    private static void assertDecodesOrRefuses(byte[] json) {
        for (Function<byte[], Object> decoder : DECODERS) {
            try {
                assertThat(decoder.apply(json)).isNotNull();
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal.getMessage()).isNotBlank();
            }
        }
    }

    private static TriggerJson trigger(byte[] json) {
        return TriggerJson.decode(json, null, null, JobDataMap.empty());
    }

    private static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }
}

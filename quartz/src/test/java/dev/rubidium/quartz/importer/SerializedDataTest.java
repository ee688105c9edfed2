package dev.rubidium.quartz.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.data.JobDataMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SerializedDataTest {
    private static final AtomicBoolean INSTANTIATED = new AtomicBoolean();

    private final Report report = new Report();

    static final class Witness implements Serializable {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            INSTANTIATED.set(true);
        }
    }

    @Test
    void jdkValuesBecomeTheirJsonEquals() throws IOException {
        Map<String, Object> one = Map.of("a", "b");
        Map<String, Object> data = Map.of(
                "numbers", Arrays.asList((byte) 1, (short) 2, 3, Long.MIN_VALUE, 0.1f, 0.25, true, null),
                "long text", "aé東😀\0".repeat(20_000),
                "lists",
                        List.of(
                                new ArrayList<>(List.of("x")),
                                Collections.singletonList("x"),
                                Collections.emptyList(),
                                Collections.unmodifiableList(new ArrayList<>(List.of("x")))),
                "maps",
                        List.of(
                                one,
                                new HashMap<>(one),
                                new LinkedHashMap<>(one),
                                new TreeMap<>(one),
                                new ConcurrentHashMap<>(one),
                                Collections.singletonMap("a", "b"),
                                Collections.unmodifiableMap(one)));
        assertThat(read(data)).isEqualTo(new CarriedData(JobDataMap.of(data), true));
        assertThat(report.lines()).isEmpty();
        assertThat(read(Map.of("set", new TreeSet<>(Set.of("b", "a")), "array", new int[] {1, 2}, "letter", 'c'))
                        .values()
                        .asMap())
                .isEqualTo(Map.of("set", List.of("a", "b"), "array", List.of(1L, 2L), "letter", "c"));
    }

    @Test
    void valuesThatJsonLacksBecomeExactTextAndAreReported() throws IOException {
        Instant time = Instant.parse("2030-01-31T09:00:00.123Z");
        List<Object> values = List.of(
                new BigDecimal("-1234567890123456789012.50"),
                BigInteger.ZERO,
                new UUID(1, -2),
                DayOfWeek.MONDAY,
                time,
                Duration.ofMillis(1500),
                LocalDate.of(2030, 1, 31),
                LocalTime.MIDNIGHT,
                LocalTime.of(9, 5),
                LocalDateTime.of(2030, 1, 31, 9, 5, 7, 11));
        assertThat(read(Map.of("values", values, "dates", List.of(Date.from(time), java.sql.Timestamp.from(time))))
                        .values()
                        .asMap())
                .isEqualTo(Map.of(
                        "values",
                        values.stream().map(Object::toString).toList(),
                        "dates",
                        List.of(time.toString(), time.toString())));
        assertThat(report.findings(Report.Kind.NOTE)).hasSize(2);
    }

    @Test
    void aClassInTheStreamIsNamedButNeverInstantiated() throws IOException {
        assertThat(read(Map.of("a", new Witness(), "b", "kept")))
                .isEqualTo(new CarriedData(JobDataMap.of(Map.of("b", "kept")), false));
        assertThat(report.lines())
                .anyMatch(line -> line.contains("data 'a'") && line.contains(Witness.class.getName()));
        assertThat(INSTANTIATED).isFalse();
    }

    @Test
    void cyclesDepthAndRepetitionAreRefused() throws IOException {
        List<Object> cycle = new ArrayList<>();
        cycle.add(new ArrayList<>(List.of(cycle)));
        List<Object> wide = List.of();
        List<Object> deep = List.of();
        for (int i = 0; i < 200; i++) {
            wide = i < 30 ? List.of(wide, wide) : wide;
            deep = List.of(deep);
        }
        for (Object value : List.of(cycle, wide, deep)) {
            assertThat(read(Map.of("value", value))).isEqualTo(new CarriedData(JobDataMap.empty(), false));
        }
    }

    @Test
    void aDamagedStreamIsReportedAndNeverThrows() throws IOException {
        byte[] whole = serialize(Map.of(
                "a",
                List.of(BigDecimal.TEN, LocalDate.EPOCH, DayOfWeek.MONDAY, new long[2], Date.from(Instant.EPOCH))));
        for (int length = 1; length < whole.length; length++) {
            assertThat(CarriedData.read(Arrays.copyOf(whole, length), "job", report)
                            .whole())
                    .isFalse();
        }
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
            refused += CarriedData.read(damaged, "job", report).whole() ? 0 : 1;
        }
        assertThat(refused).isGreaterThan(1000);
    }

    private CarriedData read(Map<String, Object> data) throws IOException {
        return CarriedData.read(serialize(data), "job", report);
    }

    private static byte[] serialize(Map<String, Object> data) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new org.quartz.JobDataMap(data));
        }
        return bytes.toByteArray();
    }
}

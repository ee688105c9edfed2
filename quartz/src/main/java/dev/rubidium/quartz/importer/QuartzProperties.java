package dev.rubidium.quartz.importer;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The {@code org.quartz} keys of a properties file, without that prefix, and in any letter case. */
public final class QuartzProperties {
    private static final Pattern KEY = Pattern.compile("(?i)(?:spring\\.quartz\\.properties\\.)?org\\.quartz\\.(.+)");
    /** UTF-8's mark, as ISO 8859-1 shows it. */
    private static final String BYTE_ORDER_MARK = "^\u00ef\u00bb\u00bf";

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private QuartzProperties(byte[] content) {
        if (IntStream.range(0, content.length).anyMatch(i -> content[i] == 0)) {
            throw new IllegalArgumentException("It is UTF-16, or not text. Quartz reads ISO 8859-1; save it as that");
        }
        parse(content).forEach((name, value) -> {
            Matcher key = KEY.matcher(name);
            String earlier = key.matches() ? values.put(key.group(1), value.strip()) : null;
            if (earlier != null && !earlier.equals(value.strip())) {
                throw new IllegalArgumentException(name + " is set twice, in different spellings. Remove one");
            }
        });
        if (values.isEmpty()) {
            throw new IllegalArgumentException("It has no org.quartz property");
        }
    }

    /** Reads the file. Throws an {@link IllegalArgumentException} that says what is wrong with it. */
    public static QuartzProperties read(Path file) {
        return InputFile.read(file, QuartzProperties::new);
    }

    /** Decodes as Quartz does, so that names and passwords come out as it saw them. */
    static Map<String, String> parse(byte[] content) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(
                    new String(content, StandardCharsets.ISO_8859_1).replaceFirst(BYTE_ORDER_MARK, "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, properties::getProperty));
    }

    /** Quartz's instance name. */
    public Optional<String> schedulerName() {
        return find("scheduler.instanceName");
    }

    /** The prefix of its tables. */
    public Optional<String> tablePrefix() {
        return Optional.ofNullable(values.get("jobStore.tablePrefix"));
    }

    /** A setting, such as {@code URL}, of the data source that its job store uses. */
    public Optional<String> dataSource(String setting) {
        return find("jobStore.dataSource").flatMap(name -> find("dataSource." + name + "." + setting));
    }

    /** Whether it keeps its schedule in memory, so that there are no tables to read. */
    public boolean usesMemory() {
        return find("jobStore.class")
                .map(type -> type.toLowerCase(Locale.ROOT).endsWith("ramjobstore"))
                .orElseGet(() -> find("jobStore.dataSource").isEmpty()
                        && tablePrefix().isEmpty()
                        && find("jobStore.driverDelegateClass").isEmpty());
    }

    Optional<String> find(String key) {
        return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
    }

    Set<String> keys() {
        return values.keySet();
    }
}

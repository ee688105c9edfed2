package dev.rubidium.quartz.importer;

import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.domain.internal.value.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Writes our properties for Quartz's. Values are shown only for keys that are known to hold no secret. */
public final class EquivalentSettings {
    private static final String NOT_NEEDED = "not needed";

    /** By a pattern of keys, the first of which that matches counts. */
    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("jobStore\\.isClustered", "every scheduler on a database is a cluster"),
            Map.entry("jobStore\\.useProperties", "job data is always JSON"),
            Map.entry("jobStore\\.tablePrefix", "Rubidium's tables start with rb_"),
            Map.entry(
                    "dataSource\\..*\\.(jndiURL|connectionProvider\\..*)",
                    "pass the DataSource to JdbcStore.dataSource"),
            Map.entry("dataSource\\..*\\.maxConnections", "workers hold no connection; see rubidium.store.poolSize"),
            Map.entry("scheduler\\.idleWaitTime", "see rubidium.pollInterval, which is 500ms"),
            Map.entry(
                    "scheduler\\.(rmi|jmx)\\..*",
                    "NOT CARRIED; an unstarted scheduler, the command line and the dashboard are clients"),
            Map.entry(
                    "scheduler\\.(wrapJobExecutionInUserTransaction|userTransactionURL)",
                    "NOT CARRIED; begin the transaction in the job"),
            Map.entry("plugin\\..*\\.fileNames", "NOT CARRIED; convert each file with import-quartz --xml"),
            Map.entry("plugin\\..*", "NOT CARRIED; history is built in, and a SchedulerExtension does the rest"),
            Map.entry("(job|trigger)Listener\\..*|context\\..*", "NOT CARRIED; give it to the listener or job in code"),
            Map.entry("(threadPool|threadExecutor|jobStore|dataSource)\\..*", NOT_NEEDED),
            Map.entry(
                    "scheduler\\.(batch.*|skipUpdateCheck|thread.*|make.*|classLoadHelper.*|instanceId.*|dbFailure.*|jobFactory.*)",
                    NOT_NEEDED));

    private final QuartzProperties quartz;
    private final List<String> lines = new ArrayList<>();
    private final Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private EquivalentSettings(QuartzProperties quartz) {
        this.quartz = quartz;
    }

    /**
     * The lines of a properties file, with a comment for each of Quartz's keys that has no counterpart.
     *
     * @param store the store that the import fills, in place of Quartz's database
     * @param name the name of the scheduler that the import fills, in place of Quartz's
     */
    public static List<String> of(QuartzProperties quartz, Optional<String> store, Optional<String> name) {
        EquivalentSettings settings = new EquivalentSettings(quartz);
        settings.store(store);
        settings.scheduler(name);
        settings.comments();
        return settings.lines;
    }

    private void store(Optional<String> target) {
        used.addAll(List.of("jobStore.class", "jobStore.dataSource"));
        String source = "dataSource." + quartz.find("jobStore.dataSource").orElse("") + ".";
        Optional<String> url =
                take(source + "URL").map(QuartzDatabase::forOurDriver).map(QuartzDatabase::withoutCredentials);
        Optional<String> store = target.or(() -> quartz.usesMemory() ? Optional.of("memory") : url);
        set("store", store);
        if (store.isEmpty() || store.get().startsWith("jdbc:")) {
            set("store.user", take(source + "user"));
            set("store.password", take(source + "password").map(secret -> "${RUBIDIUM_STORE_PASSWORD}"));
        }
        if (store.isEmpty()
                || quartz.dataSource("URL")
                        .filter(whole -> whole.matches("(?s).*[?;@(].*"))
                        .isPresent()) {
            lines.add("# Complete rubidium.store: a URL's settings and credentials are never shown.");
        }
    }

    private void scheduler(Optional<String> target) {
        Optional<String> own = take("scheduler.instanceName");
        set("name", target.or(() -> own));
        set("nodeName", take("scheduler.instanceId").filter(id -> !id.matches("(?i)AUTO|SYS_PROP|NON_CLUSTERED")));
        set("workers", number("threadPool.threadCount").map(String::valueOf));
        set(
                "misfireThreshold",
                number("jobStore.misfireThreshold").map(Duration::ofMillis).map(DurationText::exact));
        set(
                "lease",
                number("jobStore.clusterCheckinInterval")
                        .map(ImportPlan.CHECK_IN_GRACE::plusMillis)
                        .map(DurationText::exact));
        set("jobFactory", take("scheduler.jobFactory.class").filter(type -> !type.startsWith("org.quartz.")));
        for (String kind : List.of("jobListener", "triggerListener")) {
            set(
                    kind + "s",
                    quartz.keys().stream()
                            .filter(key -> key.matches("(?i)" + kind + "\\.[^.]+\\.class"))
                            .flatMap(key -> take(key).stream())
                            .reduce((some, another) -> some + ", " + another));
        }
    }

    private void comments() {
        quartz.keys().stream()
                .filter(key -> !used.contains(key))
                .forEach(key -> lines.add("# org.quartz." + key + ": "
                        + ADVICE.stream()
                                .filter(advice -> key.matches("(?i)" + advice.getKey()))
                                .map(Map.Entry::getValue)
                                .findFirst()
                                .orElse("NOT CARRIED; Rubidium has no such setting")));
    }

    private Optional<String> take(String key) {
        used.add(key);
        Optional<String> value = quartz.find(key);
        if (value.filter(text -> text.chars().anyMatch(letter -> letter > 0x7F && letter <= 0xFF))
                .isPresent()) {
            lines.add("# org.quartz." + key
                    + " is not ASCII. It is read as Quartz reads it, in ISO 8859-1, even if the file is UTF-8.");
        }
        return value;
    }

    private Optional<Long> number(String key) {
        return take(key).map(text -> {
            if (!text.matches("\\+?0*[1-9]\\d{0,11}")) {
                throw new IllegalArgumentException("org.quartz." + key
                        + " must be a whole number above zero, in digits alone, not '" + Names.shorten(text, 20) + "'");
            }
            return Long.valueOf(text);
        });
    }

    private void set(String key, Optional<String> value) {
        value.ifPresent(text -> lines.add("rubidium." + key + " = " + text.replace("\\", "\\\\")));
    }
}

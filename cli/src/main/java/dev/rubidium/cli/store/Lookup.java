package dev.rubidium.cli.store;

import dev.rubidium.NotFoundException;
import dev.rubidium.Scheduler;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRunQuery;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the job or trigger that a person means by {@code name} or {@code group.name}, where both may hold dots. */
public final class Lookup {
    private Lookup() {}

    /** The stored job. With a group, the text is exactly its name. */
    public static JobKey job(Scheduler scheduler, String text, @Nullable String group) {
        return only("job", text, group, jobs(scheduler, text, group));
    }

    /** The stored job or else, since a history outlives its job, the key that the text spells. */
    public static JobKey pastJob(Scheduler scheduler, String text, @Nullable String group) {
        List<JobKey> found = jobs(scheduler, text, group);
        Predicate<JobKey> hasRun = key -> !scheduler
                .history(HistoryQuery.all().ofJob(key).limit(1))
                .items()
                .isEmpty();
        return only(
                "job",
                text,
                group,
                found.isEmpty() ? matches(text, group, JobKey::new, hasRun, () -> List.of(Key.DEFAULT_GROUP)) : found);
    }

    /** The stored trigger. With a group, the text is exactly its name. */
    public static TriggerKey trigger(Scheduler scheduler, String text, @Nullable String group) {
        return only("trigger", text, group, triggers(scheduler, text, group));
    }

    /** The stored trigger or else, since runs and their history outlive a trigger, a key that has either. */
    public static TriggerKey pastTrigger(Scheduler scheduler, String text, @Nullable String group) {
        List<TriggerKey> found = triggers(scheduler, text, group);
        if (found.isEmpty()) {
            found = matches(text, group, TriggerKey::new, key -> hasRuns(scheduler, key), () -> knownGroups(scheduler));
        }
        if (found.isEmpty()) {
            throw new NotFoundException("No trigger, owed run or entry of the history has the key '" + text + "'"
                    + (group == null
                            ? ". If its whole group is gone, write it as group.name"
                            : " in group '" + group + "'"));
        }
        return only("trigger", text, group, found);
    }

    private static boolean hasRuns(Scheduler scheduler, TriggerKey key) {
        return !scheduler
                        .owedRuns(OwedRunQuery.all().ofTrigger(key).limit(1))
                        .items()
                        .isEmpty()
                || !scheduler
                        .history(HistoryQuery.all().ofTrigger(key).limit(1))
                        .items()
                        .isEmpty();
    }

    private static List<String> knownGroups(Scheduler scheduler) {
        return Stream.of(List.of(Key.DEFAULT_GROUP), scheduler.getTriggerGroupNames(), scheduler.getJobGroupNames())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private static List<TriggerKey> triggers(Scheduler scheduler, String text, @Nullable String group) {
        return matches(text, group, TriggerKey::new, scheduler::checkExists, scheduler::getTriggerGroupNames);
    }

    private static List<JobKey> jobs(Scheduler scheduler, String text, @Nullable String group) {
        return matches(text, group, JobKey::new, scheduler::checkExists, scheduler::getJobGroupNames);
    }

    private static <K> List<K> matches(
            String text,
            @Nullable String group,
            BiFunction<String, String, K> key,
            Predicate<K> exists,
            Supplier<List<String>> groups) {
        if (group != null) {
            return Stream.of(key.apply(text, group)).filter(exists).toList();
        }
        List<K> qualified = IntStream.range(0, text.length())
                .filter(dot ->
                        text.charAt(dot) == '.' && isName(text.substring(0, dot)) && isName(text.substring(dot + 1)))
                .mapToObj(dot -> key.apply(text.substring(dot + 1), text.substring(0, dot)))
                .filter(exists)
                .toList();
        return !qualified.isEmpty() || !isName(text)
                ? qualified
                : groups.get().stream()
                        .map(each -> key.apply(text, each))
                        .filter(exists)
                        .toList();
    }

    private static boolean isName(String text) {
        return !text.isEmpty() && text.length() <= Names.MAX_LENGTH;
    }

    private static <K extends Key> K only(String what, String text, @Nullable String group, List<K> found) {
        if (found.isEmpty()) {
            throw new NotFoundException("There is no %s '%s'%s; 'rubidium %ss' lists them"
                    .formatted(what, text, group == null ? "" : " in group '" + group + "'", what));
        }
        if (found.size() > 1) {
            String choices = found.stream()
                    .limit(10)
                    .map(key -> "'" + key.name() + "' in group '" + key.group() + "'")
                    .collect(Collectors.joining(", "));
            throw new Exit(Exit.REFUSED, "Several %ss match: %s. Give the name with --group".formatted(what, choices));
        }
        return found.get(0);
    }
}

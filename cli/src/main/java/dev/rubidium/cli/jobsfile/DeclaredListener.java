package dev.rubidium.cli.jobsfile;

import dev.rubidium.JobListener;
import dev.rubidium.ListenerManager;
import dev.rubidium.SchedulerListener;
import dev.rubidium.TriggerListener;
import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Node;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.Matcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A listener class that a file names.
 *
 * @param source where it is written
 * @param type a class that implements at least one kind of listener
 * @param matchers the jobs and triggers that it hears of; none means all
 */
public record DeclaredListener(Node source, Class<?> type, List<Matcher> matchers) {
    private static final List<Class<?>> KINDS =
            List.of(JobListener.class, TriggerListener.class, SchedulerListener.class);

    static DeclaredListener read(Node node, Scope scope, List<JobsFile.DeclaredJob> jobs) {
        if (node instanceof Node.Scalar) {
            return new DeclaredListener(node, load(node, scope), List.of());
        }
        Fields fields = new Fields(node, "a listener", List.of("type", "groups", "jobs"));
        List<Matcher> matchers = new ArrayList<>(fields.orEmpty("groups").each(GroupMatcher::groupEquals));
        List<JobKey> wanted = fields.orEmpty("jobs").each(name -> scope.job(name, Key.DEFAULT_GROUP));
        for (JobsFile.DeclaredJob job : jobs) {
            if (wanted.contains(job.detail().key())) {
                matchers.add(Matcher.keyEquals(job.detail().key()));
                job.triggers()
                        .forEach(declared -> matchers.add(
                                Matcher.keyEquals(declared.trigger().key())));
            }
        }
        return new DeclaredListener(node, load(fields.require("type"), scope), List.copyOf(matchers));
    }

    private static Class<?> load(Node name, Scope scope) {
        Class<?> type = name.as(scope::load);
        if (KINDS.stream().noneMatch(kind -> kind.isAssignableFrom(type))) {
            throw name.error(type.getName() + " is not a JobListener, TriggerListener or SchedulerListener");
        }
        return type;
    }

    /** Makes an instance, and adds it as each kind of listener that it is. */
    void addTo(ListenerManager manager) {
        Object listener = instance();
        Matcher[] chosen = matchers.toArray(Matcher[]::new);
        if (listener instanceof JobListener ofJobs) {
            manager.addJobListener(ofJobs, chosen);
        }
        if (listener instanceof TriggerListener ofTriggers) {
            manager.addTriggerListener(ofTriggers, chosen);
        }
        if (listener instanceof SchedulerListener ofScheduler) {
            manager.addSchedulerListener(ofScheduler);
        }
    }

    private Object instance() {
        try {
            return type.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw source.error(
                    "Listener " + type.getName() + " cannot be made: " + Objects.requireNonNullElse(e.getCause(), e));
        }
    }
}

package dev.rubidium.cli.jobsfile;

import dev.rubidium.Job;
import dev.rubidium.JobBuilder;
import dev.rubidium.cli.process.CommandJob;
import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Node;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads one job. */
final class JobReader {
    private static final List<String> KEYS = List.of(
            "name",
            "group",
            "command",
            "type",
            "description",
            "data",
            "concurrent",
            "recover",
            "persist-data",
            "timeout",
            "limit",
            "retry",
            "pause-after-failures",
            "on-success",
            "on-failure",
            "triggers");
    private static final List<String> RETRY_KEYS = List.of("attempts", "delay", "max-delay", "factor", "jitter");

    private final Node node;
    private final Fields fields;

    JobReader(Node node) {
        this.node = node;
        this.fields = new Fields(node, "a job", KEYS);
    }

    JobKey key() {
        return new JobKey(
                fields.require("name").as(name -> Names.require("job name", name)),
                fields.find("group", group -> Names.require("job group", group)).orElse(Key.DEFAULT_GROUP));
    }

    JobsFile.DeclaredJob read(Scope scope) {
        JobDetail detail = node.checked(() -> detail(scope));
        DerivedNames names = new DerivedNames();
        List<JobsFile.DeclaredTrigger> triggers = fields.orEmpty("triggers").items().stream()
                .map(trigger -> new TriggerReader(trigger, detail.key(), scope, names).read())
                .toList();
        return new JobsFile.DeclaredJob(node, detail, triggers);
    }

    private JobDetail detail(Scope scope) {
        JobKey key = key();
        JobBuilder job = fields.oneOf(List.of("command", "type")).equals("command")
                ? CommandJob.running(command(fields.require("command")))
                : fields.require("type").as(name -> ofClass(scope.load(name)));
        job.withIdentity(key).storeDurably().usingJobData(Scope.data(fields)).withMetadata(JobsFile.MARK, scope.id());
        job.withDescription(fields.orEmpty("description").as(Names::requireDescription));
        fields.find("concurrent", Scalars::flag).ifPresent(job::concurrent);
        fields.find("recover", Scalars::flag).ifPresent(job::requestRecovery);
        fields.find("persist-data", Scalars::flag).ifPresent(job::persistData);
        fields.find("timeout", Scope::duration).ifPresent(job::withTimeout);
        fields.find("limit", scope::limit).ifPresent(job::limitedBy);
        fields.find("retry").map(JobReader::retry).ifPresent(job::withRetries);
        fields.find("pause-after-failures", Scalars::count).ifPresent(job::pauseAfterFailures);
        fields.find("on-success", name -> scope.job(name, key.group())).ifPresent(job::onSuccessRun);
        fields.find("on-failure", name -> scope.job(name, key.group())).ifPresent(job::onFailureRun);
        return job.build();
    }

    private static List<String> command(Node node) {
        if (node instanceof Node.Scalar line && line.value().strip().chars().anyMatch(Character::isWhitespace)) {
            throw node.error(
                    "A command runs without a shell, so write it as a list: [program, argument], or [sh, -c, '...']");
        }
        List<String> words = node.each(word -> {
            if (word.indexOf('\0') >= 0) {
                throw new IllegalArgumentException("An argument cannot hold a NUL character");
            }
            return word;
        });
        if (words.isEmpty() || words.get(0).isBlank()) {
            throw node.error("The command names no program");
        }
        return words;
    }

    private static JobBuilder ofClass(Class<?> type) {
        if (!Job.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(type.getName() + " does not implement " + Job.class.getName());
        }
        return JobBuilder.newJob(type.asSubclass(Job.class));
    }

    private static RetryPolicy retry(Node node) {
        if (!(node instanceof Node.Mapping)) {
            throw node.error("Write a retry as in {attempts: 3, delay: 30s}");
        }
        Fields retry = new Fields(node, "a retry", RETRY_KEYS);
        int attempts = retry.require("attempts").as(Scalars::integer);
        Duration delay = retry.require("delay").as(Scope::duration);
        Optional<Duration> cap = retry.find("max-delay", Scope::duration);
        Optional<Double> factor = retry.find("factor", Scalars::number);
        if (cap.isEmpty() && factor.orElse(1.0) > 1) {
            throw node.error("A retry with a 'factor' needs a 'max-delay' at which to stop growing");
        }
        return node.checked(() -> {
            RetryPolicy usual = cap.map(longest -> RetryPolicy.exponential(attempts, delay, longest))
                    .orElseGet(() -> RetryPolicy.fixed(attempts, delay));
            double jitter = retry.find("jitter", Scalars::number).orElse(usual.jitter());
            return new RetryPolicy(attempts, delay, factor.orElse(usual.factor()), usual.maxDelay(), jitter);
        });
    }
}

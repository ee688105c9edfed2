package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.job.FailurePolicy;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.JobType;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The stored form of a job's definition. */
public final class JobJson {
    private JobJson() {}

    /** The bytes to store: all but the key, type, incarnation and saved data. */
    public static byte @Nullable [] encode(StoredJob stored) {
        JobDetail job = stored.definition();
        RetryPolicy retry = job.onFailure().retry();
        Set<TriggerKey> declared = stored.declaredTriggers();
        return new Fields()
                .putUnless("description", job.description(), "")
                .putData(job.data())
                .putUnless("durable", job.durable(), false)
                .putUnless("recover", job.requestsRecovery(), false)
                .putUnless("exclusive", !job.concurrent(), false)
                .putUnless("persistsData", job.persistsData(), false)
                .put("limit", job.limit())
                .putText("timeout", job.timeout())
                .put("retry", retry == null ? null : fields(retry))
                .putUnless("pauseAfter", job.onFailure().pauseAfter(), 0)
                .putKey("onFailure", job.onFailure().followUp())
                .putKey("onSuccess", job.onSuccess())
                .put(
                        "declared",
                        declared == null
                                ? null
                                : declared.stream()
                                        .sorted()
                                        .map(key -> Fields.ofKey(key).asMap())
                                        .toList())
                .encode();
    }

    /** The saved data to store, which is NULL while it equals the definition's. */
    public static byte @Nullable [] encodeSavedData(StoredJob job) {
        return job.data().equals(job.definition().data())
                ? null
                : new Fields().put("data", job.data().asMap()).encode();
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are no job. */
    public static StoredJob decode(
            JobKey key, String type, long incarnation, byte @Nullable [] definition, byte @Nullable [] savedData) {
        return Fields.decode(definition, json -> {
            JobDetail job = job(key, type, json);
            Set<TriggerKey> declared = json.has("declared")
                    ? json.list("declared").stream()
                            .map(item -> Fields.of(item).asTriggerKey())
                            .collect(Collectors.toSet())
                    : null;
            JobDataMap data = savedData == null ? job.data() : Fields.decode(savedData, Fields::data);
            return new StoredJob(job, data, incarnation, declared, null);
        });
    }

    private static JobDetail job(JobKey key, String type, Fields json) {
        return new JobDetail(
                key,
                JobType.named(type),
                json.optionalText("description").orElse(""),
                json.data(),
                json.flag("durable"),
                json.flag("recover"),
                !json.flag("exclusive"),
                json.flag("persistsData"),
                json.optionalText("limit").orElse(null),
                json.parsed("timeout", Duration::parse).orElse(null),
                new FailurePolicy(
                        json.nested("retry", JobJson::retry).orElse(null),
                        json.has("pauseAfter") ? json.integer("pauseAfter") : 0,
                        json.nested("onFailure", Fields::asJobKey).orElse(null)),
                json.nested("onSuccess", Fields::asJobKey).orElse(null));
    }

    private static Fields fields(RetryPolicy retry) {
        return new Fields()
                .put("attempts", retry.attempts())
                .putText("delay", retry.delay())
                .put("factor", retry.factor())
                .putText("maxDelay", retry.maxDelay())
                .put("jitter", retry.jitter());
    }

    private static RetryPolicy retry(Fields json) {
        return new RetryPolicy(
                json.integer("attempts"),
                json.duration("delay"),
                json.fraction("factor"),
                json.duration("maxDelay"),
                json.fraction("jitter"));
    }
}

package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.stored.JobRef;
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

    /** The bytes to store: all but the key, type, incarnation, maps and pause. */
    public static byte @Nullable [] encode(StoredJob stored) {
        Set<TriggerKey> declared = stored.declaredTriggers();
        return fields(stored.definition())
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

    /** A job with these maps and no pause. Throws an {@link IllegalArgumentException} if the bytes are no job. */
    public static StoredJob decode(JobRef ref, byte @Nullable [] definition, DataJson maps, byte @Nullable [] saved) {
        return Fields.decode(definition, json -> {
            JobDetail job = job(ref.key(), ref.type(), json, maps);
            Set<TriggerKey> declared = json.has("declared")
                    ? json.list("declared").stream()
                            .map(item -> Fields.of(item).asTriggerKey())
                            .collect(Collectors.toSet())
                    : null;
            JobDataMap data =
                    saved == null ? job.data() : DataJson.decode(saved).data();
            return new StoredJob(job, ref.incarnation(), declared, null, data, null);
        });
    }

    /** The bytes that the history stores of a job: all but the key. */
    public static byte @Nullable [] encodeCopy(Run.JobCopy copy) {
        JobDetail job = copy.detail();
        return DataJson.of(job.data(), job.metadata())
                .addTo(fields(job))
                .put("type", job.type().name())
                .put("incarnation", copy.incarnation())
                .encode();
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are no copy of a job. */
    public static Run.JobCopy decodeCopy(JobKey key, byte[] bytes) {
        return Fields.decode(
                bytes,
                json -> new Run.JobCopy(
                        job(key, json.text("type"), json, DataJson.of(json)), json.number("incarnation")));
    }

    private static Fields fields(JobDetail job) {
        RetryPolicy retry = job.onFailure().retry();
        return new Fields()
                .putUnless("description", job.description(), "")
                .putUnless("durable", job.durable(), false)
                .putUnless("recover", job.requestsRecovery(), false)
                .putUnless("exclusive", !job.concurrent(), false)
                .putUnless("persistsData", job.persistsData(), false)
                .put("limit", job.limit())
                .putText("timeout", job.timeout())
                .put("retry", retry == null ? null : fields(retry))
                .putUnless("pauseAfter", job.onFailure().pauseAfter(), 0)
                .putKey("onFailure", job.onFailure().followUp())
                .putKey("onSuccess", job.onSuccess());
    }

    private static JobDetail job(JobKey key, String type, Fields json, DataJson maps) {
        return new JobDetail(
                key,
                JobType.named(type),
                json.optionalText("description").orElse(""),
                maps.data(),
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
                json.nested("onSuccess", Fields::asJobKey).orElse(null),
                maps.metadata());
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

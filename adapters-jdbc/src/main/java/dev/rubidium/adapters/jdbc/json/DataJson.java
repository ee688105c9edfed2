package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.trigger.RunInput;
import org.jspecify.annotations.Nullable;

/**
 * The maps of one row, which are stored apart from the rest so that a read can leave them out.
 *
 * @param data the data of a job, trigger or run
 * @param inherited what a follow-up inherits
 * @param metadata the facts apart from the data
 */
public record DataJson(JobDataMap data, JobDataMap inherited, JobDataMap metadata) {
    /** Three empty maps. */
    public static final DataJson NONE = of(JobDataMap.empty(), JobDataMap.empty());

    /** The maps of a job or trigger. */
    public static DataJson of(JobDataMap data, JobDataMap metadata) {
        return new DataJson(data, JobDataMap.empty(), metadata);
    }

    /** The maps of a run. */
    public static DataJson of(RunInput input) {
        return new DataJson(input.data(), input.inheritedData(), input.metadata());
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are no maps. */
    public static DataJson decode(byte @Nullable [] bytes) {
        return bytes == null ? NONE : Fields.decode(bytes, DataJson::of);
    }

    static DataJson of(Fields json) {
        return new DataJson(json.map("data"), json.map("inherited"), json.map("metadata"));
    }

    /** The size of all three. */
    public long weight() {
        return data.weight() + inherited.weight() + metadata.weight();
    }

    /** The bytes to store, which are NULL if all three are empty. */
    public byte @Nullable [] encode() {
        return data.isEmpty() && inherited.isEmpty() && metadata.isEmpty()
                ? null
                : addTo(new Fields()).encode();
    }

    Fields addTo(Fields json) {
        return json.putMap("data", data).putMap("inherited", inherited).putMap("metadata", metadata);
    }
}

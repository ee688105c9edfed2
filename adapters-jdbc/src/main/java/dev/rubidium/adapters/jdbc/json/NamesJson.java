package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.pause.PausedGroups;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored form of sets of names. Its decoders throw an {@link IllegalArgumentException} for junk. */
public final class NamesJson {
    private NamesJson() {}

    /** The bytes to store. */
    public static byte @Nullable [] encodeJobTypes(Set<String> types) {
        return new Fields().putTexts("types", types).encode();
    }

    /** The job types that were stored. */
    public static Set<String> decodeJobTypes(byte @Nullable [] bytes) {
        return Fields.decode(bytes, json -> names(json, "types"));
    }

    /** The bytes to store. */
    public static byte @Nullable [] encodePauses(PausedGroups pauses) {
        return new Fields()
                .putUnless("all", pauses.all(), false)
                .putTexts("triggers", pauses.triggerGroups())
                .putTexts("jobs", pauses.jobGroups())
                .encode();
    }

    /** The pauses that were stored. */
    public static PausedGroups decodePauses(byte @Nullable [] bytes) {
        return Fields.decode(
                bytes, json -> new PausedGroups(json.flag("all"), names(json, "triggers"), names(json, "jobs")));
    }

    private static Set<String> names(Fields json, String field) {
        return json.texts(field, name -> name);
    }
}

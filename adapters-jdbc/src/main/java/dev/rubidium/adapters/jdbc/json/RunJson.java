package dev.rubidium.adapters.jdbc.json;

import dev.rubidium.domain.occurrence.Occurrence.Cause;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of a run's origin and input. Its decoders throw an {@link IllegalArgumentException} for junk. */
public final class RunJson {
    /** Why an occurrence runs. */
    public static final Codes<Cause> CAUSES = new Codes<>(
            "cause",
            List.of(
                    Cause.SCHEDULE,
                    Cause.MANUAL,
                    Cause.RETRY,
                    Cause.RECOVERY,
                    Cause.BACKFILL,
                    Cause.FOLLOW_UP,
                    Cause.RERUN));

    private static final int FOLLOW_UP = 1;

    /** The origins that need only a number. Their numbers follow that of a follow-up, so add only at the end. */
    private static final List<Origin> PLAIN_ORIGINS = List.of(
            new Origin.Scheduled(false), new Origin.Scheduled(true), new Origin.Backfill(), new Origin.Manual());

    private RunJson() {}

    /** The stored number of an origin's kind. */
    public static int originCode(Origin origin) {
        if (origin instanceof Origin.FollowUp) {
            return FOLLOW_UP;
        }
        int index = PLAIN_ORIGINS.indexOf(origin);
        if (index < 0) {
            throw new IllegalArgumentException("The origin " + origin + " cannot be stored");
        }
        return FOLLOW_UP + 1 + index;
    }

    /** The bytes to store for the run that a follow-up follows; NULL for any other origin. */
    public static byte @Nullable [] encodeFollowed(Origin origin) {
        return origin instanceof Origin.FollowUp followUp ? fields(followUp).encode() : null;
    }

    /** The origin that was stored as this number and these bytes. */
    public static Origin decodeOrigin(int code, byte @Nullable [] followed) {
        return code == FOLLOW_UP ? Fields.decode(followed, RunJson::followUp) : plainOrigin(code);
    }

    /** The bytes that the history stores: all but the maps. */
    public static byte @Nullable [] encodeInput(RunInput input) {
        return new Fields()
                .put("origin", originCode(input.origin()))
                .put("followed", input.origin() instanceof Origin.FollowUp followUp ? fields(followUp) : null)
                .put("priority", input.priority())
                .put("limit", input.limit())
                .putText("previous", input.previousFireTime())
                .putText("next", input.nextFireTime())
                .encode();
    }

    /** The input that the history stored, with these maps. */
    public static RunInput decodeInput(byte[] bytes, DataJson maps) {
        return Fields.decode(
                bytes,
                json -> new RunInput(
                        json.<Origin>nested("followed", RunJson::followUp)
                                .orElseGet(() -> plainOrigin(json.integer("origin"))),
                        maps.data(),
                        maps.inherited(),
                        maps.metadata(),
                        json.integer("priority"),
                        json.optionalText("limit").orElse(null),
                        json.parsed("previous", Instant::parse).orElse(null),
                        json.parsed("next", Instant::parse).orElse(null)));
    }

    private static Origin plainOrigin(int code) {
        if (code <= FOLLOW_UP || code > FOLLOW_UP + PLAIN_ORIGINS.size()) {
            throw new IllegalArgumentException("Unknown origin " + code);
        }
        return PLAIN_ORIGINS.get(code - FOLLOW_UP - 1);
    }

    private static Fields fields(Origin.FollowUp origin) {
        return Fields.ofKey(origin.job()).put("run", origin.occurrenceId()).put("error", origin.error());
    }

    private static Origin followUp(Fields json) {
        return new Origin.FollowUp(
                json.asJobKey(), json.text("run"), json.optionalText("error").orElse(null));
    }
}

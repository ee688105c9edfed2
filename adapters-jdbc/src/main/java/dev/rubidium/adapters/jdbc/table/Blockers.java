package dev.rubidium.adapters.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import java.nio.ByteBuffer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Blockers and limits as the value of one column: a letter for the kind, and then its names. None is empty. */
final class Blockers {
    private Blockers() {}

    static ByteBuffer encode(LimitKey limit) {
        return limit instanceof LimitKey.OfJob of ? key('J', of.job()) : name('L', ((LimitKey.Named) limit).name());
    }

    /** No blocker has no bytes. */
    static ByteBuffer encode(@Nullable Blocker blocker) {
        if (blocker == null) {
            return ByteBuffer.allocate(0);
        }
        if (blocker instanceof Blocker.ByLimit by) {
            return encode(by.limit());
        }
        Pause pause = ((Blocker.ByPause) blocker).pause();
        if (pause instanceof Pause.OfTrigger of) {
            return key('t', of.trigger());
        }
        if (pause instanceof Pause.OfJob of) {
            return key('j', of.job());
        }
        if (pause instanceof Pause.OfTriggerGroup of) {
            return name('g', of.group());
        }
        return pause instanceof Pause.OfJobGroup of ? name('h', of.group()) : name('e', "");
    }

    /** Throws an {@link IllegalArgumentException} for junk. */
    static @Nullable Blocker decode(byte @Nullable [] bytes) {
        if (bytes == null || bytes.length == 0) {
            return null;
        }
        return switch (bytes[0]) {
            case 't' -> new Blocker.ByPause(new Pause.OfTrigger(key(bytes, TriggerKey::new)));
            case 'j' -> new Blocker.ByPause(new Pause.OfJob(key(bytes, JobKey::new)));
            case 'g' -> new Blocker.ByPause(new Pause.OfTriggerGroup(rest(bytes, 1)));
            case 'h' -> new Blocker.ByPause(new Pause.OfJobGroup(rest(bytes, 1)));
            case 'e' -> new Blocker.ByPause(new Pause.OfEverything());
            default -> new Blocker.ByLimit(decodeLimit(bytes));
        };
    }

    /** Throws an {@link IllegalArgumentException} for junk. */
    static LimitKey decodeLimit(byte[] bytes) {
        return switch (bytes.length == 0 ? 0 : bytes[0]) {
            case 'L' -> new LimitKey.Named(rest(bytes, 1));
            case 'J' -> new LimitKey.OfJob(key(bytes, JobKey::new));
            default -> throw unknown(bytes);
        };
    }

    private static ByteBuffer name(char kind, String name) {
        return ByteBuffer.wrap((kind + name).getBytes(UTF_8));
    }

    private static ByteBuffer key(char kind, Key key) {
        byte[] group = KeyColumns.pastPrefix(kind + key.group());
        byte[] name = key.name().getBytes(UTF_8);
        return ByteBuffer.allocate(group.length + name.length)
                .put(group)
                .put(name)
                .flip();
    }

    private static <K> K key(byte[] bytes, BiFunction<String, String, K> ofNameAndGroup) {
        for (int i = 1; i < bytes.length; i++) {
            if (bytes[i] == KeyColumns.NOT_TEXT) {
                return ofNameAndGroup.apply(rest(bytes, i + 1), new String(bytes, 1, i - 1, UTF_8));
            }
        }
        throw unknown(bytes);
    }

    private static String rest(byte[] bytes, int from) {
        return new String(bytes, from, bytes.length - from, UTF_8);
    }

    private static IllegalArgumentException unknown(byte[] bytes) {
        return new IllegalArgumentException("Unknown limit or pause '" + rest(bytes, 0) + "'");
    }
}

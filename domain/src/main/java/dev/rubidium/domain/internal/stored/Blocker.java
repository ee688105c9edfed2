package dev.rubidium.domain.internal.stored;

import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.pause.Pause;

/** What a due trigger or run waits behind. Each has a queue of its own, so what waits there costs other work nothing. */
public sealed interface Blocker {
    /** A limit that is full. */
    record ByLimit(LimitKey limit) implements Blocker {}

    /** A pause. */
    record ByPause(Pause pause) implements Blocker {}
}

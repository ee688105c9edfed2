package dev.rubidium.adapters.web.page;

import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.Page;
import java.time.Instant;

/** A trigger that is not stored, with the owed runs and the history under its key. */
public record GoneTriggerPage(Instant now, TriggerKey key, Page<OwedRun> owed, Page<Run> runs) implements View {

    @Override
    public String template() {
        return "goneTrigger";
    }
}

package dev.rubidium.adapters.web.view;

import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.domain.internal.value.DurationText;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What every template knows.
 *
 * @param self the link to the page itself
 * @param now the store's time when the page was read
 */
public record Frame(
        String scheduler,
        String node,
        boolean readOnly,
        Link self,
        @Nullable Notice notice,
        Instant now) {
    /** How far a time is from now, such as "5 min ago" or "in 2 h". */
    public String relative(Instant time) {
        Duration gap = Duration.between(now, time);
        if (gap.abs().toSeconds() == 0) {
            return "now";
        }
        String span = DurationText.brief(
                gap.abs().truncatedTo(gap.abs().toMinutes() == 0 ? ChronoUnit.SECONDS : ChronoUnit.MINUTES));
        return gap.isNegative() ? span + " ago" : "in " + span;
    }

    /** A button's target, from which the browser comes back here. */
    public String returning(Link action) {
        return action.with("back", self).toString();
    }

    /** This page with another value of a filter, from its first row. */
    public String filtered(String name, @Nullable Object value) {
        return Links.firstPage(self).with(name, value).toString();
    }
}

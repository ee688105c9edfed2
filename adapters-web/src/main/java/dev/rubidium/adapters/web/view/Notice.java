package dev.rubidium.adapters.web.view;

import java.util.Arrays;
import java.util.Optional;

/** What a button did. Only its name travels in the URL, so a link cannot put words on a page. */
public enum Notice {
    QUEUED("A run is queued. It starts when a node, the job's limits and any pause of its group allow."),
    PAUSED("Paused. A run that has begun goes on."),
    RESUMED("Resumed."),
    STILL_PAUSED(
            "That pause is lifted, but another still holds some or all of this work. The page of each job and trigger names its pauses, with a button for each."),
    RESET("It will be tried again."),
    CANCELLED("The run was asked to stop."),
    DROPPED("The run is cancelled."),
    RETRIED("The occurrence is queued again, with its planned time and data."),
    TOO_LATE("Nothing was changed: it had already ended, changed or been removed.");

    /** The parameter that carries a notice. */
    public static final String PARAMETER = "done";

    private final String text;

    Notice(String text) {
        this.text = text;
    }

    /** The notice of this name, if there is one. */
    public static Optional<Notice> named(String name) {
        return Arrays.stream(values())
                .filter(notice -> notice.name().equals(name))
                .findFirst();
    }

    /** Whether the button did less than its viewer may expect. */
    public boolean warns() {
        return this == STILL_PAUSED || this == TOO_LATE;
    }

    /** In words. */
    public String text() {
        return text;
    }
}

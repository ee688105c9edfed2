package dev.rubidium.cli.process;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.occurrence.Origin;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a program is told about its run. */
final class Variables {
    private Variables() {}

    static Map<String, String> of(JobExecutionContext context) {
        Map<String, String> variables = new HashMap<>();
        context.mergedData().asMap().forEach((key, value) -> {
            if (value != null) {
                String name = key.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
                variables.put("RUBIDIUM_DATA_" + name, value instanceof String text ? text : Json.compact(value));
            }
        });
        variables.put("RUBIDIUM_JOB", context.jobKey().toString());
        variables.put("RUBIDIUM_TRIGGER", context.triggerKey().toString());
        variables.put("RUBIDIUM_NODE", context.nodeName());
        variables.put("RUBIDIUM_SCHEDULED_TIME", context.scheduledTime().toString());
        variables.put("RUBIDIUM_OCCURRENCE", context.occurrenceId());
        variables.put("RUBIDIUM_ATTEMPT", Integer.toString(context.attempt()));
        variables.put("RUBIDIUM_RECOVERING", Boolean.toString(context.isRecovering()));
        Optional<Origin.FollowUp> followed =
                context.origin() instanceof Origin.FollowUp origin ? Optional.of(origin) : Optional.empty();
        variables.put(
                "RUBIDIUM_FOLLOWS_JOB",
                passable(followed.map(origin -> origin.job().toString())));
        variables.put("RUBIDIUM_FOLLOWS_OCCURRENCE", passable(followed.map(Origin.FollowUp::occurrenceId)));
        variables.put("RUBIDIUM_FOLLOWS_ERROR", passable(followed.map(Origin.FollowUp::error)));
        return variables;
    }

    /** The characters in which this node passes arguments and variables to a program. */
    static Charset locale() {
        return Charset.forName(System.getProperty("native.encoding"));
    }

    /** An alert must start whatever the error that it reports holds, so what cannot be passed becomes a question mark. */
    private static String passable(Optional<String> text) {
        return new String(text.orElse("").replace('\0', '?').getBytes(locale()), locale());
    }
}

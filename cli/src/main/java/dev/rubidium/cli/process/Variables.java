package dev.rubidium.cli.process;

import dev.rubidium.JobExecutionContext;
import dev.rubidium.cli.terminal.Json;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What a program is told about its run. */
final class Variables {
    private Variables() {}

    static Map<String, String> of(JobExecutionContext context) {
        Map<String, String> variables = new HashMap<>();
        context.mergedData().asMap().forEach((key, value) -> {
            if (value != null && !key.startsWith("rubidium:")) {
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
        return variables;
    }
}

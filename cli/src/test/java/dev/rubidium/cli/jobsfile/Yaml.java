package dev.rubidium.cli.jobsfile;

import dev.rubidium.domain.trigger.Trigger;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads jobs files that tests write in place. */
final class Yaml {
    private Yaml() {}

    static JobsFile file(String text) {
        return file(text.getBytes(StandardCharsets.UTF_8));
    }

    static JobsFile file(byte[] content) {
        return JobsFile.parse(content, Yaml.class.getClassLoader());
    }

    /** A file of one job, whose further keys are on line 4. */
    static String job(String keys) {
        return "jobs:\n  - name: report\n    command: [date]\n    " + keys + "\n";
    }

    static Trigger trigger(String keys) {
        return file(job("triggers: [{" + keys + "}]")).triggers().get(0).trigger();
    }

    /** Everything that a file stores, without where it is written. */
    static List<Object> meaning(JobsFile file) {
        return List.of(
                file.calendars(),
                file.limits(),
                file.jobs().stream().map(JobsFile.DeclaredJob::detail).toList(),
                file.triggers().stream().map(JobsFile.DeclaredTrigger::trigger).toList());
    }
}

package dev.rubidium.cli.jobsfile;

import dev.rubidium.bootstrap.internal.Zones;
import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Node;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the top level of a jobs file. */
final class FileReader {
    private static final List<String> KEYS = List.of("jobs", "zone", "calendars", "limits", "listeners", "id");

    private FileReader() {}

    static JobsFile read(Node document, ClassLoader classes) {
        if (!(document instanceof Node.Mapping)) {
            throw document.error("A jobs file starts with 'jobs:', followed by a list of jobs");
        }
        List<Node.Member> members = document.members().stream()
                .filter(member -> !member.key().value().startsWith("x-"))
                .toList();
        Fields fields = new Fields(new Node.Mapping(document.line(), members), "the file", KEYS);

        // A file that was cut short must not look like one whose jobs were all removed, so 'jobs' needs a value.
        if (fields.require("jobs").isNull()) {
            throw fields.require("jobs").error("'jobs' has no value; write [] for none");
        }
        List<Node> jobs = fields.require("jobs").items();
        Scope scope = new Scope(
                fields.find("id", id -> Names.require("id", id)).orElse("default"),
                fields.find("zone", Zones::parse),
                CalendarReader.read(fields.orEmpty("calendars")),
                limits(fields.orEmpty("limits")),
                keysOf(jobs),
                classes);

        List<JobsFile.DeclaredJob> declared =
                jobs.stream().map(job -> new JobReader(job).read(scope)).toList();
        refuseRepeatedTriggers(declared);
        List<DeclaredListener> listeners = fields.orEmpty("listeners").items().stream()
                .map(listener -> DeclaredListener.read(listener, scope, declared))
                .toList();
        return new JobsFile(scope.id(), scope.calendars(), scope.limits(), declared, listeners);
    }

    private static Map<String, Integer> limits(Node node) {
        Map<String, Integer> limits = new LinkedHashMap<>();
        for (Node.Member member : node.members()) {
            limits.put(
                    member.key().as(name -> Names.require("limit name", name)),
                    member.value().as(Scalars::count));
        }
        return limits;
    }

    private static Set<JobKey> keysOf(List<Node> jobs) {
        Map<JobKey, Node> keys = new LinkedHashMap<>();
        for (Node job : jobs) {
            JobKey key = new JobReader(job).key();
            Node earlier = keys.put(key, job);
            if (earlier != null) {
                throw job.error("Job " + key + " is already defined on line " + earlier.line());
            }
        }
        return keys.keySet();
    }

    private static void refuseRepeatedTriggers(List<JobsFile.DeclaredJob> jobs) {
        Map<TriggerKey, Node> seen = new HashMap<>();
        for (JobsFile.DeclaredJob job : jobs) {
            for (JobsFile.DeclaredTrigger declared : job.triggers()) {
                TriggerKey key = declared.trigger().key();
                Node earlier = seen.put(key, declared.source());
                if (earlier != null) {
                    throw declared.source()
                            .error(
                                    "Trigger %s is already defined on line %d; remove one, or give each a name of its own"
                                            .formatted(key, earlier.line()));
                }
            }
        }
    }
}

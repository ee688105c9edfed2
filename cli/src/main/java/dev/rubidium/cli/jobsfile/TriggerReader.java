package dev.rubidium.cli.jobsfile;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.bootstrap.internal.Zones;
import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Node;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.cli.yaml.WrittenTimes;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one trigger. */
final class TriggerReader {
    private static final List<String> KEYS = Stream.of(
                    ScheduleReader.KINDS,
                    ScheduleReader.OPTIONS,
                    List.of(
                            "name",
                            "group",
                            "zone",
                            "start",
                            "end",
                            "calendar",
                            "priority",
                            "misfire",
                            "misfire-threshold",
                            "overlap",
                            "jitter",
                            "limit",
                            "data",
                            "description"))
            .flatMap(List::stream)
            .toList();

    private final Node node;
    private final JobKey job;
    private final Scope scope;
    private final DerivedNames names;
    private final Fields fields;

    TriggerReader(Node node, JobKey job, Scope scope, DerivedNames names) {
        this.names = names;
        this.node = node;
        this.job = job;
        this.scope = scope;
        this.fields = new Fields(node, "a trigger", KEYS);
    }

    JobsFile.DeclaredTrigger read() {
        return new JobsFile.DeclaredTrigger(node, node.checked(this::trigger));
    }

    private Trigger trigger() {
        String kind = fields.oneOf(ScheduleReader.KINDS);
        Optional<ZoneId> zone = fields.find("zone", Zones::parse).or(scope::zone);
        TriggerBuilder trigger = TriggerBuilder.newTrigger()
                .forJob(job)
                .withSchedule(new ScheduleReader(fields, kind, zone).read())
                .usingJobData(Scope.data(fields));
        bounds(trigger, kind, zone);
        trigger.withDescription(fields.orEmpty("description").as(Names::requireDescription));
        fields.find("priority", Scalars::integer).ifPresent(trigger::withPriority);
        fields.find("calendar", scope::calendar).ifPresent(trigger::modifiedByCalendar);
        fields.find("limit", scope::limit).ifPresent(trigger::limitedBy);
        fields.find("misfire-threshold", Scope::duration).ifPresent(trigger::withMisfireThreshold);
        fields.find("jitter", Scope::duration).ifPresent(trigger::withJitter);
        fields.find("overlap", text -> Words.choice(text, "an overlap policy", List.of(OverlapPolicy.values())))
                .ifPresent(trigger::onOverlap);

        String group = fields.find("group", text -> Names.require("trigger group", text))
                .orElse(job.group());
        String name = fields.find("name", TriggerReader::name).orElseGet(() -> names.of(trigger.build(), kind));
        if (name.startsWith(TriggerKey.RESERVED_PREFIX) || name.startsWith(Trigger.UNNAMED_PREFIX)) {
            throw node.error("The trigger name '" + name + "' starts like those that the scheduler keeps for itself");
        }
        return trigger.withIdentity(name, group).build();
    }

    private void bounds(TriggerBuilder trigger, String kind, Optional<ZoneId> zone) {
        if (kind.equals("at") && fields.has("start")) {
            throw fields.orEmpty("start").error("'at' is this trigger's start already; remove 'start'");
        }
        Optional<Instant> start = fields.find(kind.equals("at") ? "at" : "start")
                .filter(time -> !time.text().strip().equalsIgnoreCase("now"))
                .map(time -> time.as(text -> WrittenTimes.instant(text, zone)));
        Optional<Instant> end = fields.find("end", text -> WrittenTimes.inclusiveEnd(text, zone));
        if (start.isPresent() && end.isPresent() && end.get().isBefore(start.get())) {
            throw fields.require("end")
                    .error("The trigger ends at " + end.get() + ", before it starts at " + start.get());
        }
        start.ifPresent(trigger::startAt);
        end.ifPresent(trigger::endAt);
    }

    private static String name(String text) {
        return Names.require("trigger name", text);
    }
}

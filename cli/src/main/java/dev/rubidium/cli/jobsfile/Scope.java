package dev.rubidium.cli.jobsfile;

import dev.rubidium.bootstrap.internal.Durations;
import dev.rubidium.cli.yaml.Fields;
import dev.rubidium.cli.yaml.Scalars;
import dev.rubidium.cli.yaml.Words;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.internal.value.Times;
import dev.rubidium.domain.key.JobKey;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the jobs, triggers and listeners of one file can refer to. */
record Scope(
        String id,
        Optional<ZoneId> zone,
        Map<String, Calendar> calendars,
        Map<String, Integer> limits,
        Set<JobKey> jobs,
        ClassLoader classes) {

    String calendar(String name) {
        return defined(name, "calendars", calendars.keySet());
    }

    String limit(String name) {
        return defined(name, "limits", limits.keySet());
    }

    static String defined(String name, String section, Set<String> names) {
        if (!names.contains(name)) {
            throw new IllegalArgumentException(
                    "'%s' is not one of this file's %s. %s".formatted(name, section, Words.suggestion(name, names)));
        }
        return name;
    }

    /** The job that a {@code name} or {@code group.name} means, looking first in the given group. */
    JobKey job(String text, String nearGroup) {
        if (text.length() <= Names.MAX_LENGTH && jobs.contains(new JobKey(text, nearGroup))) {
            return new JobKey(text, nearGroup);
        }
        List<JobKey> found = jobs.stream()
                .filter(key -> key.name().equals(text) || key.toString().equals(text))
                .toList();
        if (found.size() > 1) {
            throw new IllegalArgumentException("'" + text + "' could be any of " + found + "; write it as group.name");
        }
        if (found.isEmpty()) {
            List<String> names = jobs.stream()
                    .map(key -> text.contains(".") ? key.toString() : key.name())
                    .toList();
            throw new IllegalArgumentException(
                    "'" + text + "' is not a job of this file. " + Words.suggestion(text, names));
        }
        return found.get(0);
    }

    /** The class, without running any of its code. */
    Class<?> load(String name) {
        try {
            Class<?> type = Class.forName(name.strip(), false, classes);
            if (Modifier.isAbstract(type.getModifiers())) {
                throw new IllegalArgumentException(name + " is abstract");
            }
            return type.getDeclaredConstructor().getDeclaringClass();
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("Class " + name + " was not found; name its jar with --classpath", e);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(name + " has no constructor without arguments", e);
        } catch (LinkageError e) {
            throw new IllegalArgumentException("Class " + name + " cannot be loaded: " + e, e);
        }
    }

    static JobDataMap data(Fields fields) {
        return Scalars.data(fields.orEmpty("data"));
    }

    static Duration duration(String text) {
        return Times.positive("duration", Durations.parse(text));
    }
}

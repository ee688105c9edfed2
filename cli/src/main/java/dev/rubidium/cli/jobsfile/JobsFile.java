package dev.rubidium.cli.jobsfile;

import dev.rubidium.cli.yaml.InvalidFileException;
import dev.rubidium.cli.yaml.Node;
import dev.rubidium.cli.yaml.YamlDocument;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.trigger.Trigger;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A jobs file that has been read, and found right in everything that needs no clock and no store.
 *
 * @param id tells this file's jobs from those of other files in the same scheduler
 * @param calendars the calendars, by name
 * @param limits the most runs of each limit
 * @param jobs the jobs, in the order of the file
 * @param listeners the listeners, of which none has been made yet
 */
public record JobsFile(
        String id,
        Map<String, Calendar> calendars,
        Map<String, Integer> limits,
        List<DeclaredJob> jobs,
        List<DeclaredListener> listeners) {

    /** The key in a job's metadata that holds the id of the file that declared it. */
    static final String MARK = "rubidium:file";

    /** A job with its triggers, and where it is written. */
    public record DeclaredJob(Node source, JobDetail detail, List<DeclaredTrigger> triggers) {}

    /** A trigger, and where it is written. */
    public record DeclaredTrigger(Node source, Trigger trigger) {}

    /** Reads a file, with its classes from the loader. Throws an {@link InvalidFileException} if anything is wrong. */
    public static JobsFile read(Path file, ClassLoader classes) {
        try (InputStream content = Files.newInputStream(file)) {
            return parse(content.readNBytes(YamlDocument.MAX_BYTES + 1), classes);
        } catch (NoSuchFileException e) {
            throw new InvalidFileException(0, "There is no such file");
        } catch (AccessDeniedException e) {
            throw new InvalidFileException(0, "You have no permission to read the file");
        } catch (IOException e) {
            throw new InvalidFileException(0, "The file cannot be read: " + e.getMessage());
        }
    }

    /** As {@link #read}, given the file's content. */
    public static JobsFile parse(byte[] content, ClassLoader classes) {
        return FileReader.read(YamlDocument.parse(content), classes);
    }

    /** Every job's triggers. */
    public List<DeclaredTrigger> triggers() {
        return jobs.stream().flatMap(job -> job.triggers().stream()).toList();
    }

    /** When a trigger would first fire if it were stored now. Throws an {@link InvalidFileException} if never. */
    public Instant firstTime(DeclaredTrigger declared, ZoneId defaultZone, Instant now) {
        Trigger trigger = declared.trigger();
        StoredTrigger stored = declared.source()
                .checked(() -> StoredTrigger.of(trigger, "", 0, true, defaultZone, calendarOf(trigger), now));
        return Objects.requireNonNull(stored.nextFireTime());
    }

    @Nullable
    Calendar calendarOf(Trigger trigger) {
        String name = trigger.options().calendar();
        return name == null ? null : calendars.get(name);
    }
}

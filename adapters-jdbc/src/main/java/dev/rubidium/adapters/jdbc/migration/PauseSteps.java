package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.json.Version1Json;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the pauses of jobs and groups that can be kept, by the rules of {@link OldPauses}. */
final class PauseSteps {
    /** Pauses each job that gave one of its triggers a pause. */
    static final Step PAUSED_JOBS =
            Step.of("pauses of jobs", OldTable.TRIGGERS, Sql.of("paused_by IS NOT NULL"), PauseSteps::pauseJobs);

    /** Takes back each pause of a job or group under which 0.1.0 let a trigger fire. */
    static final Step EXCEPTIONS = new Step(
            "exceptions to pauses",
            OldTable.TRIGGERS,
            Sql.of("paused_by IS NULL"),
            PauseSteps::hasPauses,
            PauseSteps::spare);

    private static final Logger LOG = LoggerFactory.getLogger(PauseSteps.class);

    private PauseSteps() {}

    /** Copies the pauses of groups. */
    static void copyGroups(Step.Target target) throws SQLException {
        byte[] stored = Statements.first(
                        target.connection(),
                        Sql.of(
                                "SELECT paused_groups FROM " + OldTable.PAUSES.name()
                                        + " WHERE scheduler = ? AND paused_groups IS NOT NULL",
                                target.scheduler()),
                        Row::bytes)
                .orElse(null);
        List<String> resumed = Version1Json.resumedGroups(stored);
        if (!resumed.isEmpty()) {
            LOG.warn(
                    "Scheduler {}: everything was paused except {}. That pause has no exceptions any more, so if it is"
                            + " kept, it also holds what is added to these groups",
                    target.name(),
                    resumed);
        }
        ChangeSet changes = new ChangeSet();
        changes.setPausedGroups(Version1Json.pauses(stored));
        target.store().apply(changes);
    }

    private static void pauseJobs(Page page, Step.Target target) throws SQLException {
        ChangeSet changes = new ChangeSet();
        for (StoredJob job : jobs(marks(page), OldPauses.Mark::wasPausedWithItsJob, target)) {
            if (job.pausedBy() == null) {
                changes.jobs().update(job.withPause(OldPauses.reasonOf(job.key())));
            }
        }
        target.store().apply(changes);
    }

    private static boolean hasPauses(Step.Target target) throws SQLException {
        Sql pausedJob = Sql.of("SELECT 1 FROM rb_jobs WHERE scheduler = ? AND paused = 1 LIMIT 1", target.scheduler());
        return !target.store().pausedGroups().equals(PausedGroups.NONE)
                || Statements.first(target.connection(), pausedJob, Row::number).isPresent();
    }

    private static void spare(Page page, Step.Target target) throws SQLException {
        List<OldPauses.Mark> marks = marks(page);
        ChangeSet changes = new ChangeSet();
        for (StoredJob job : jobs(marks, OldPauses.Mark::escapedItsJobsPause, target)) {
            if (job.pausedBy() != null) {
                changes.jobs().update(job.withPause(null));
            }
        }
        PausedGroups groups = target.store().pausedGroups();
        for (OldPauses.Mark mark : marks) {
            PausedGroups spared = mark.sparedFrom(groups);
            for (String pause : OldPauses.dropped(groups, spared)) {
                LOG.warn(
                        "Scheduler {}: the pause of {} cannot be kept, because trigger {} was resumed under it. Each"
                                + " trigger that it held now has a pause of its own, and new ones start unpaused",
                        target.name(),
                        pause,
                        mark.trigger());
                changes.setPausedGroups(spared);
            }
            groups = spared;
        }
        target.store().apply(changes);
    }

    /** A trigger whose names are invalid never fires, and keeps its pause for itself. */
    private static List<OldPauses.Mark> marks(Page page) throws SQLException {
        return page.tryRead(OldPauses.Mark.COLUMNS, OldPauses.Mark::read).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private static Collection<StoredJob> jobs(
            List<OldPauses.Mark> marks, Predicate<OldPauses.Mark> test, Step.Target target) {
        Set<JobKey> keys = marks.stream().filter(test).map(OldPauses.Mark::job).collect(Collectors.toSet());
        return target.store().jobs(keys).values();
    }
}

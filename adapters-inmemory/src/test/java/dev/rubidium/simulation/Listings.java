package dev.rubidium.simulation;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerQuery;
import java.util.List;
import java.util.stream.Stream;

/** Holds what a user can look up against what the simulation knows. */
record Listings(World world, Scheduler scheduler) {
    void check() {
        Promises promises = world.promises();
        for (TriggerKey key : Workload.ORDERS) {
            promises.require(
                    !promises.keys().isHeld(key) || scheduler.checkExists(key),
                    () -> "key " + key + " is held, but cannot be seen");
        }
        Page<OwedRun> page = scheduler.owedRuns(OwedRunQuery.all().limit(Page.MAX_SIZE));
        List<String> listed = page.items().stream().map(OwedRun::id).toList();
        List<String> owed =
                promises.ledger().owed().stream().map(TrackedRun::id).sorted().toList();
        promises.require(listed.equals(owed), () -> "the runs " + listed + " are listed, but " + owed + " are owed");

        Stream<JobDataMap> shown = Stream.of(
                        scheduler.jobs(JobQuery.all()).items().stream()
                                .map(job -> job.detail().data()),
                        Stream.concat(
                                        scheduler.triggers(TriggerQuery.all()).items().stream(),
                                        scheduler.upcoming(5).stream())
                                .map(trigger -> trigger.trigger().data()),
                        scheduler.history(HistoryQuery.all().limit(20)).items().stream()
                                .flatMap(UnreadData::mapsOf))
                .flatMap(maps -> maps);
        promises.require(shown.noneMatch(JobDataMap::isUnread), () -> "a listing has data that was not fetched");
    }
}

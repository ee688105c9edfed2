package dev.rubidium.adapters.web;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.adapters.web.Shop.INVOICES;
import static dev.rubidium.adapters.web.Shop.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.adapters.web.Client.Answer;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RunsAndPausesTest {
    private static final TriggerKey NIGHTLY = new TriggerKey("invoices", "billing");
    private static final TriggerKey ORDER = new TriggerKey("order-42", "orders");

    private final Shop shop = new Shop();
    private final Client client = Client.of(shop.dashboard);

    @AfterEach
    void close() {
        shop.close();
    }

    @Test
    void aWaitingRetryShowsOnThePagesOfItsJobAndTriggerAndCanBeCancelled() {
        shop.nightly(job(INVOICES).withRetries(RetryPolicy.fixed(2, Duration.ofHours(1))));
        shop.failWith(INVOICES, "declined");
        shop.driver.advance(Duration.ofMinutes(1));

        for (Object page : List.of(Links.to(INVOICES), Links.to(NIGHTLY), "running", Links.history(NIGHTLY))) {
            assertThat(client.get(page).text())
                    .as("%s", page)
                    .contains("Owed runs", "Attempt 2 of billing.invoices", "in 1 h");
        }
        assertThat(client.get(Links.to(INVOICES)).text()).contains("Next run In 1 h");
        assertThat(press("running", "cancel-run")).contains("The run is cancelled.", "No run is waiting");

        shop.driver.advance(Duration.ofHours(2));
        assertThat(shop.runs).hasSize(1);
    }

    @Test
    void aManualRunSaysWhatHoldsIt() {
        shop.scheduler.setLimit("gateway", 0);
        shop.scheduler.addJob(job(INVOICES).storeDurably().limitedBy("gateway").build(), false);
        shop.scheduler.triggerJob(INVOICES);
        shop.driver.advance(Duration.ofSeconds(1));

        assertThat(client.get("jobs").text()).contains("Blocked", "limit gateway");
        shop.scheduler.pauseAll();
        assertThat(client.get("running").text()).contains("Manual run", "Everything was paused");
    }

    @Test
    void aManualRunInErrorCanBeReset() {
        shop.scheduler.addJob(job(INVOICES).storeDurably().build(), false);
        String id = shop.scheduler.triggerJob(INVOICES).id();
        shop.store.transact(tx -> {
            StoredRun run = tx.lockRuns(Set.of(id), LockMode.WAIT).rows().get(id);
            ChangeSet changes = new ChangeSet();
            changes.runs().update(run, run.with(new RunState.Waiting(null, null, "its data is damaged")));
            tx.apply(changes);
            return run;
        });
        assertThat(client.get("jobs").text()).contains("Error", "Its data is damaged");

        assertThat(press("running", "reset-trigger")).contains("It will be tried again.");
        shop.driver.advance(Duration.ofSeconds(1));

        assertThat(shop.runs).hasSize(1);
    }

    @Test
    void theHistoryOfAKeyIsReachedFromItsRunAndFromItsTriggerThatIsGone() {
        shop.nightly(job(new JobKey("other", "mail")));
        shop.scheduler.scheduleJob(
                job(INVOICES)
                        .withRetries(RetryPolicy.fixed(2, Duration.ofSeconds(1)))
                        .build(),
                newTrigger().withIdentity(ORDER).build());
        shop.failWith(INVOICES, "declined");
        shop.driver.advance(Duration.ofMinutes(2));

        Answer trigger = client.get(Links.to(ORDER));
        assertThat(trigger.text()).contains("This trigger is not stored", "declined");
        List<String> links = client.get(runsOn(trigger).get(0)).find("href=\"(history\\?[^\"]*)");
        assertThat(links)
                .hasSize(2)
                .allSatisfy(
                        link -> assertThat(runsOn(client.get(link))).hasSize(2).isEqualTo(runsOn(trigger)));
        assertThat(client.get(Links.to(new TriggerKey("order-43", "orders"))).status())
                .isEqualTo(404);
    }

    @Test
    void aJobWithoutTriggersShowsItsOwnPause() {
        shop.scheduler.addJob(job(INVOICES).storeDurably().build(), false);

        assertThat(press(Links.to(INVOICES), "pause-job")).contains("Job billing.invoices was paused");
        assertThat(press(Links.to(INVOICES), "resume-job")).contains("Resumed.", "No trigger");
    }

    @Test
    void onlyPausesThatExistCanBeLiftedAndEachResumeSaysWhetherAnotherHolds() {
        shop.nightly(job(INVOICES).pauseAfterFailures(1));
        shop.failWith(INVOICES, "declined");
        shop.driver.advance(Duration.ofMinutes(2));
        assertThat(resumesOn(Links.to(INVOICES))).containsOnly("resume-trigger");

        shop.scheduler.pauseJob(INVOICES);
        shop.scheduler.pauseJobs(GroupMatcher.groupEquals("billing"));
        assertThat(client.get(Links.to(NIGHTLY)).body()).doesNotContain("FROM_NOW");
        assertThat(press(Links.to(NIGHTLY), "resume-job-group")).contains("another still holds");
        assertThat(press(Links.to(NIGHTLY), "resume-trigger"))
                .contains("another still holds", "The job billing.invoices is paused");
        assertThat(resumesOn("triggers")).isEmpty();
        assertThat(press(Links.to(NIGHTLY), "resume-job")).contains("Resumed.");

        shop.scheduler.pauseAll();
        assertThat(resumesOn(Links.to(INVOICES))).containsOnly("resume-all");
    }

    @Test
    void pagesThatLargeDataEndsEarlyShowEachRowOnce() {
        String large = "x".repeat(900_000);
        for (int n = 0; n < 21; n++) {
            shop.scheduler.scheduleJob(
                    job(new JobKey("a" + n, "g"))
                            .storeDurably()
                            .usingJobData("text", large)
                            .build(),
                    newTrigger()
                            .withIdentity("a" + n, "g")
                            .usingJobData("text", large)
                            .withSchedule(Schedules.every(Duration.ofDays(1)))
                            .build());
            shop.failWith(new JobKey("a" + n, "g"), "no");
        }
        shop.nightly(job(new JobKey("g-last", "z")));
        shop.driver.advance(Duration.ofSeconds(61));

        for (String listing : List.of("jobs", "jobs?q=g", "triggers", "triggers?q=g", "history")) {
            assertThat(client.jobsOnAllPages(listing)).as(listing).hasSize(22).doesNotHaveDuplicates();
        }
    }

    /** Presses a page's first button for this action, and gives the text of the page that follows. */
    private String press(String page, String action) {
        Answer done = client.post(
                client.get(page).find("action=\"(" + action + "\\?[^\"]*)").get(0));
        return client.get(done.header("Location")).text();
    }

    private List<String> resumesOn(String page) {
        return client.get(page).find("action=\"(resume[a-z-]*)");
    }

    private static List<String> runsOn(Answer page) {
        return page.find("href=\"(run\\?[^\"]*)");
    }
}

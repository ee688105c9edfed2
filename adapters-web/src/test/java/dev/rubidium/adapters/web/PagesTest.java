package dev.rubidium.adapters.web;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.adapters.web.Shop.INVOICES;
import static dev.rubidium.adapters.web.Shop.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.adapters.web.Client.Answer;
import dev.rubidium.adapters.web.view.Links;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.Key;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.TriggerState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PagesTest {
    private static final TriggerKey NIGHTLY = new TriggerKey("invoices", "billing");

    private final Shop shop = new Shop();
    private final Client client = Client.of(shop.dashboard);

    @AfterEach
    void close() {
        shop.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a/b", "..", "a.b.c", "a&name=b#c?", "100%", "a+b ", "line\r\nbreak", "🔥é", "</title><script>"})
    void aKeyOfAnyCharactersSurvivesEveryLinkAndButton(String name) {
        JobKey key = new JobKey(name, name.repeat(200 / name.length()));
        shop.nightly(job(key));

        Answer page = client.get(
                client.get("jobs").find("class=\"key\" href=\"([^\"]*)").get(0));
        Answer done = client.post(page.find("action=\"(pause-job[^\"]*)").get(0));

        assertThat(page.body()).doesNotContain("<script>");
        assertThat(client.get(done.header("Location")).text()).contains("Paused.");
        assertThat(shop.scheduler.getTriggerState(new TriggerKey(key.name(), key.group())))
                .contains(TriggerState.PAUSED);
    }

    @Test
    void aJobsPageSaysWhyItWaits() {
        JobKey foreign = new JobKey("foreign", "billing");
        JobKey limited = new JobKey("limited", "billing");
        shop.scheduler.setLimit("gateway", 0);
        shop.nightly(newJob("com.acme.Gone").withIdentity(foreign));
        shop.nightly(job(limited).limitedBy("gateway"));
        shop.scheduler.addJob(job(INVOICES).storeDurably().build(), false);
        shop.driver.advance(Duration.ofSeconds(70));

        assertThat(client.get(Links.to(foreign)).text())
                .contains("Cannot run", "No live node knows job type com.acme.Gone");
        assertThat(client.get(Links.to(limited)).text()).contains("Blocked", "limit gateway");
        assertThat(client.get(Links.to(INVOICES)).text()).contains("No trigger");
        shop.scheduler.standby();
        shop.driver.advance(Duration.ofSeconds(10));
        assertThat(client.get(Links.to(INVOICES)).text()).contains("No node is running");
    }

    @Test
    void aPausedGroupIsNamedAndCanBeResumedWithoutItsMissedTimes() {
        shop.nightly(job(INVOICES));
        shop.scheduler.pauseJobs(GroupMatcher.groupEquals("billing"));
        shop.driver.advance(Duration.ofMinutes(5));

        Answer page = client.get(Links.to(INVOICES));
        assertThat(page.text()).contains("The job group billing is paused");
        client.post(page.find("action=\"(resume-job-group[^\"]*FROM_NOW[^\"]*)").get(0));
        shop.driver.advance(Duration.ofSeconds(1));

        assertThat(shop.runs).isEmpty();
        assertThat(client.get(Links.to(INVOICES)).text()).contains("Missed", "Nothing holds it back");
    }

    @Test
    void aTriggersPageShowsItsTimesAndItsButtonsFollowItsState() {
        shop.nightly(job(INVOICES));
        assertThat(client.get(Links.to(NIGHTLY)).text()).contains("In Europe/Berlin", "Thu 21 Mar 2030, 03:00:00");

        assertThat(press(NIGHTLY, "pause-trigger")).isEqualTo(TriggerState.PAUSED);
        assertThat(press(NIGHTLY, "resume-trigger")).isEqualTo(TriggerState.WAITING);
        shop.scheduler.pauseTriggers(GroupMatcher.groupEquals("billing"));
        assertThat(press(INVOICES, "resume-trigger-group")).isEqualTo(TriggerState.WAITING);
        shop.scheduler.pauseAll();
        assertThat(press(INVOICES, "resume-all")).isEqualTo(TriggerState.WAITING);
    }

    @Test
    void aTriggerInErrorShowsItsReasonEverywhereAndCanBeReset() {
        shop.nightly(job(INVOICES));
        shop.store.transact(tx -> {
            tx.lockTriggers(Set.of(NIGHTLY), LockMode.WAIT);
            StoredTrigger row = tx.triggers(Set.of(NIGHTLY)).get(NIGHTLY);
            ChangeSet changes = new ChangeSet();
            changes.triggers().update(row.with(row.status().failed("its calendar is gone")));
            tx.apply(changes);
            return row;
        });

        for (String page : List.of("", "jobs", "triggers?state=ERROR", Links.to(INVOICES), Links.to(NIGHTLY))) {
            assertThat(client.get(page).text()).as(page).contains("Its calendar is gone");
        }
        assertThat(press(NIGHTLY, "reset-trigger")).isEqualTo(TriggerState.WAITING);
    }

    @Test
    void aJobThatIsGoneStillShowsItsHistoryAndItsButtonsSayThatTheyCameTooLate() {
        shop.scheduler.scheduleJob(job(INVOICES).build(), newTrigger().build());
        shop.driver.advance(Duration.ofSeconds(1));

        assertThat(client.get(Links.to(INVOICES)).text()).contains("not stored", "Succeeded");
        assertThat(client.post(Links.about("pause-job", INVOICES)).header("Location"))
                .endsWith("TOO_LATE");
        assertThat(client.post(Links.about("run-now", INVOICES)).status()).isEqualTo(404);
    }

    @Test
    void dataThatIsNamedLikeASecretIsHidden() {
        shop.nightly(job(INVOICES)
                .usingJobData("apiKey", "s3cret")
                .usingJobData("db", List.of(Map.of("Password", "s3cret", "user", "ann"))));

        assertThat(client.get(Links.to(INVOICES)).body()).contains("user: ann").doesNotContain("s3cret");
    }

    @Test
    void pagingShowsEachRowOnce() {
        addJobs("mail", 0, 105);
        shop.driver.advance(Duration.ofMinutes(2));

        for (String listing : List.of("jobs", "jobs?q=AIL", "triggers", "triggers?state=waiting&q=n0", "history")) {
            assertThat(client.jobsOnAllPages(listing)).as(listing).hasSize(105).doesNotHaveDuplicates();
        }
        assertThat(client.jobsOnAllPages("history?show=failures")).isEmpty();
    }

    @Test
    void aLongListingIsSearchedByTheStartOfNameGroupOrKey() {
        addJobs("bulk", 0, 600);
        addJobs("eu.west", 0, 30);
        shop.nightly(job(new JobKey("eu-report", "zeta")));

        assertThat(client.jobsOnAllPages("jobs?q=eu")).hasSize(31).doesNotHaveDuplicates();
        assertThat(client.jobsOnAllPages("jobs?q=eu.west.n0001")).hasSize(10);
        assertThat(client.jobsOnAllPages("triggers?q=n0001")).hasSize(20);
        assertThat(client.get("jobs?q=" + "x.".repeat(300)).text()).contains("No job matches", "case counts");
    }

    @Test
    void noPageReadsMoreRowsFromALargerStore() {
        List<Object> pages = List.of(
                "",
                "jobs",
                "jobs?q=n0001",
                "triggers",
                "triggers?q=n0001",
                "history",
                "running",
                Links.to(new JobKey("n00001", "bulk")));
        addJobs("bulk", 0, 600);
        shop.driver.advance(Duration.ofSeconds(61));
        List<Integer> small = pages.stream().map(this::rowsReadBy).toList();

        addJobs("bulk", 600, 3000);
        IntStream.range(600, 3000).forEach(n -> shop.scheduler.triggerJob(new JobKey("n%05d".formatted(n), "bulk")));
        shop.driver.advance(Duration.ofSeconds(1));

        assertThat(pages.stream().map(this::rowsReadBy).toList())
                .isEqualTo(small)
                .doesNotContain(0);
    }

    @Test
    void aChangeShowsAtOnceOnTheSharedOverview() {
        shop.nightly(job(INVOICES));
        assertThat(client.get("").text()).contains("Nothing is held back");

        client.post(Links.about("pause-job", INVOICES));

        assertThat(client.get("").text()).doesNotContain("Nothing is held back");
    }

    @Test
    void aJobThatFailsOftenDoesNotHideAnotherOnTheOverview() {
        JobKey noisy = new JobKey("noisy", "mail");
        shop.nightly(job(INVOICES));
        shop.scheduler.declare(
                job(noisy).build(),
                newTrigger()
                        .withIdentity("often")
                        .withSchedule(Schedules.every(Duration.ofSeconds(10)))
                        .build());
        shop.failWith(INVOICES, "declined");
        shop.failWith(noisy, "refused");
        shop.driver.advance(Duration.ofSeconds(205));

        assertThat(client.get("").text()).contains("declined", "×21").containsOnlyOnce("refused");
    }

    @Test
    void theChartsAddUpEachRange() {
        shop.scheduler.declare(
                job(INVOICES).build(),
                newTrigger()
                        .withIdentity("often")
                        .withSchedule(Schedules.cron("0 0/10 * * * ?"))
                        .build());
        shop.failWith(INVOICES, "no");
        shop.driver.advance(Duration.ofMinutes(115));

        assertThat(client.get("").text()).contains("Runs 6in 1 h", "Failures 6and");
        assertThat(client.get("?range=day").text()).contains("Runs 12in 24 h");
    }

    @Test
    void aStoreThatIsDownGetsAdviceOnEveryPage() {
        shop.store.down = true;

        for (Answer answer : List.of(
                client.get(""),
                client.get("jobs"),
                client.get("history"),
                client.post(Links.about("run-now", INVOICES)))) {
            assertThat(answer.status()).isEqualTo(503);
            assertThat(answer.text()).contains("db.internal:3306 refused", "Check that the database is up");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "job",
                "job?name=a",
                "run?id=junk",
                "triggers?state=junk",
                "history?before=junk",
                "history?after=junk",
                "jobs?after=a",
                "?range=junk",
                "history?before=%2B999999999-01-01T00:00:00Z"
            })
    void aBadParameterIsTheCallersError(String link) {
        assertThat(client.get(link).status()).isEqualTo(400);
    }

    /** Presses a button on a key's page, and gives the state of the nightly trigger. */
    private TriggerState press(Key page, String action) {
        client.post(client.get(Links.to(page))
                .find("action=\"(" + action + "[^\"]*)")
                .get(0));
        return shop.scheduler.getTriggerState(NIGHTLY).orElseThrow();
    }

    private void addJobs(String group, int from, int until) {
        IntStream.range(from, until).forEach(n -> shop.nightly(job(new JobKey("n%05d".formatted(n), group))));
    }

    private int rowsReadBy(Object page) {
        try (Dashboard uncached = Dashboard.start(shop.scheduler, DashboardSettings.onPort(0))) {
            shop.store.rowsRead.set(0);
            assertThat(Client.of(uncached).get(page).status()).isEqualTo(200);
            return shop.store.rowsRead.get();
        }
    }
}

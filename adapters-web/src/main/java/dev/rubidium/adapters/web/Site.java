package dev.rubidium.adapters.web;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.web.access.Origins;
import dev.rubidium.adapters.web.access.SignIn;
import dev.rubidium.adapters.web.access.Token;
import dev.rubidium.adapters.web.http.Link;
import dev.rubidium.adapters.web.http.PageLimit;
import dev.rubidium.adapters.web.http.Refusal;
import dev.rubidium.adapters.web.http.Request;
import dev.rubidium.adapters.web.http.Response;
import dev.rubidium.adapters.web.monitoring.HealthReport;
import dev.rubidium.adapters.web.monitoring.Metrics;
import dev.rubidium.adapters.web.page.Actions;
import dev.rubidium.adapters.web.page.Pages;
import dev.rubidium.adapters.web.page.ProblemPage;
import dev.rubidium.adapters.web.view.Notice;
import dev.rubidium.monitoring.HealthProbe;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each request: first who asks, then what for. */
final class Site {
    private static final Logger log = LoggerFactory.getLogger(Site.class);

    /** However often health and metrics are polled, the store is asked no more often than this. */
    private static final Duration PROBES_SHARE_FOR = Duration.ofSeconds(1);

    private final Origins origins;
    private final SignIn signIn;
    private final Assets assets = new Assets();
    private final Renderer renderer;
    private final Pages pages;
    private final Actions actions;
    private final HealthProbe health;
    private final Metrics metrics;
    private final PageLimit pageLimit = new PageLimit();

    Site(Scheduler scheduler, DashboardSettings settings, Token token) {
        origins = new Origins(settings.address(), settings.publicUrl());
        signIn = new SignIn(token, origins, Clock.systemUTC());
        renderer = new Renderer(scheduler.settings(), settings.readOnly());
        health = new HealthProbe(scheduler::health, PROBES_SHARE_FOR, System::nanoTime);
        metrics = new Metrics(scheduler, health, PROBES_SHARE_FOR);
        pages = new Pages(scheduler);
        actions = new Actions(scheduler, settings.readOnly());
    }

    Response answer(Request request) {
        try {
            origins.check(request);
        } catch (Refusal refusal) {
            return refusal.asText();
        }
        try {
            return request.isRead() ? read(request) : change(request);
        } catch (RuntimeException e) {
            ProblemPage problem = ProblemPage.of(e, request.isRead());
            if (problem.status() == ProblemPage.UNEXPECTED) {
                log.error("The dashboard could not answer a request", e);
            }
            return renderer.problem(request, problem);
        }
    }

    private Response read(Request request) {
        Optional<Response> asset = assets.find(request.path());
        if (asset.isPresent()) {
            return asset.get();
        }
        if (request.path().equals("/health")) {
            return HealthReport.of(health.get(), signIn.admits(request));
        }
        Optional<String> offered = request.parameter("token");
        if (offered.isPresent()) {
            return signIn.with(offered.get(), request, request.link().without("token"))
                    .orElseGet(() -> renderer.signIn(Link.HOME, true));
        }
        if (!signIn.admits(request)) {
            return renderer.signIn(request.link(), false);
        }
        if (request.path().equals("/metrics")) {
            return Response.of(200, Metrics.CONTENT_TYPE, metrics.scrape());
        }
        return renderer.page(request, pageLimit.call(() -> pages.read(request)));
    }

    private Response change(Request request) {
        Link back = request.parameter("back").map(Link::parse).orElse(Link.HOME);
        if (request.path().equals("/sign-in")) {
            return signIn.with(request.parameter("token").orElse(""), request, back)
                    .orElseGet(() -> renderer.signIn(back, true));
        }
        if (!signIn.admits(request)) {
            return renderer.signIn(back, false);
        }
        if (request.path().equals("/sign-out")) {
            return signIn.end(request);
        }
        Notice notice = pageLimit.call(() -> actions.perform(request));
        pages.forget();
        return Response.redirect(back.with(Notice.PARAMETER, notice));
    }
}

@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.adapters.web.page.ChartRange
@import dev.rubidium.adapters.web.page.OverviewPage
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.query.Health
@param Frame frame
@param OverviewPage page
!{Health health = page.health();}
!{Status status = Status.of(health);}
@template.parts.layout(frame = frame, title = status.label(), section = "overview", refresh = 5, content = @`
  <div class="heading">
    <div>
      <h1 class="pulse ${status.tone().css()}">${status.label()}</h1>
      <p class="dim">
        ${health.liveNodes()} live ${health.liveNodes() == 1 ? "node" : "nodes"} ·
        <a href="running">${Words.count(health.runningJobs())} running</a> ·
        ${health.oldestOverdue().toSeconds() == 0 ? "nothing overdue" : "overdue by up to " + DurationText.brief(health.oldestOverdue())} ·
        as of @template.parts.time(time = page.now())
      </p>
    </div>
    <nav class="tabs" aria-label="Range">
      @for(ChartRange range : ChartRange.values())
        <a href="${frame.filtered("range", range)}" aria-current="${range == page.range() ? "true" : null}">${range.label()}</a>
      @endfor
    </nav>
  </div>
  @for(String problem : health.problems())
    <p class="banner ${status.tone().css()}">${Words.sentence(problem)}</p>
  @endfor
  @template.parts.pauses(frame = frame, pauses = page.pausedGroups().asList(), isLastHold = pause -> !page.pausedGroups().all())
  @template.overview.charts(page = page)
  <div class="grid two">
    @template.overview.forecast(frame = frame, forecast = page.forecast())
    @template.overview.failures(frame = frame, failures = page.failures())
    @template.overview.nodes(frame = frame, nodes = page.nodes())
    @template.overview.held(frame = frame, held = page.held())
  </div>
`)

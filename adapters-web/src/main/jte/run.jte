@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.adapters.web.page.RunPage
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.history.Outcome
@import dev.rubidium.domain.history.Run
@param Frame frame
@param RunPage page
!{Run run = page.run();}
@template.parts.layout(frame = frame, title = "Run of " + run.job(), section = "history", content = @`
  <div class="heading">
    <div>
      <h1><span class="dim">Run of</span> @template.parts.key(key = run.job()) @template.parts.badge(status = Status.of(run))</h1>
      <p class="dim">${Words.cause(run.occurrence())} · ended ${frame.relative(run.endedAt())}</p>
    </div>
    <div class="actions">@template.parts.retry(frame = frame, run = run)</div>
  </div>
  <section class="card">
    <dl class="facts">
      <div><dt>Planned for</dt><dd>@template.parts.time(time = run.occurrence().plannedTime(), full = true)</dd></div>
      @if(run.outcome() != Outcome.MISSED)
        <div><dt>Started</dt><dd>@template.parts.time(time = run.startedAt(), full = true)</dd></div>
        <div><dt>Took</dt><dd>${DurationText.brief(run.duration())}</dd></div>
        <div><dt>Late by</dt><dd>${DurationText.brief(run.lateness())}</dd></div>
      @endif
      <div><dt>Node</dt><dd>${run.node()}</dd></div>
      @if(!run.occurrence().trigger().isReserved())<div><dt>Trigger</dt><dd>@template.parts.key(key = run.occurrence().trigger())<span class="sub"><a href="${Links.history(run.occurrence().trigger()).toString()}">All its runs</a></span></dd></div>@endif
      <div><dt>Attempt</dt><dd>${run.occurrence().attempt()}</dd></div>
      <div><dt>Occurrence</dt><dd><code>${run.occurrence().id()}</code><span class="sub"><a href="${Links.history(run.occurrence()).toString()}">All its attempts</a></span></dd></div>
    </dl>
  </section>
  @if(run.outcome() == Outcome.LOST)
    <p class="banner warn">Its node stopped during the run, which may have done all, some or none of its work.</p>
  @endif
  @if(run.detail() != null)
    <section class="card">
      <header><h2>${run.outcome().isFailure() ? "Error" : "Reason"}</h2></header>
      <pre tabindex="0">${run.detail()}</pre>
    </section>
  @endif
`)

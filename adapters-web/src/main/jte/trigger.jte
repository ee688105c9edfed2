@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.adapters.web.http.Link
@import dev.rubidium.adapters.web.page.TriggerPage
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.trigger.Trigger
@import dev.rubidium.query.TriggerInfo
@param Frame frame
@param TriggerPage page
!{TriggerInfo info = page.info();}
!{Trigger trigger = info.trigger();}
!{Status status = Status.of(info, frame.now());}
@template.parts.layout(frame = frame, title = info.key().toString(), section = "triggers", refresh = 5, content = @`
  <div class="heading">
    <div>
      <h1>@template.parts.name(key = info.key()) @template.parts.badge(status = status)</h1>
      <p class="dim">${Words.schedule(info)}</p>
    </div>
    <div class="actions">@template.parts.triggerButtons(frame = frame, info = info, all = true)</div>
  </div>
  @if(!status.why().isEmpty() && (page.otherPauses().size() < info.pauses().size() || !info.state().isPaused()))<p class="banner ${status.tone().css()}">${status.why()}</p>@endif
  @template.parts.pauses(frame = frame, pauses = page.otherPauses(), isLastHold = pause -> info.pauses().size() == 1)
  @template.tables.owedCard(frame = frame, runs = page.owed())
  <section class="card">
    <header><h2>Definition</h2></header>
    <dl class="facts">
      <div><dt>Job</dt><dd>@template.parts.key(key = info.jobKey())</dd></div>
      @if(page.cron().isPresent())
        <div><dt>Cron</dt><dd><a href="${Link.to("cron").with("expression", page.cron().get()).with("zone", Words.zone(info.zone())).toString()}"><code>${page.cron().get().toString()}</code></a></dd></div>
      @endif
      <div><dt>Zone</dt><dd>${Words.zone(info.zone())}</dd></div>
      <div><dt>Times fired</dt><dd>${Words.count(info.timesFired())}</dd></div>
      @if(info.previousFireTime().isPresent())<div><dt>Last fired</dt><dd>@template.parts.time(time = info.previousFireTime().get())</dd></div>@endif
      @if(trigger.start() != null)<div><dt>Starts</dt><dd>@template.parts.time(time = trigger.start())</dd></div>@endif
      @if(trigger.end() != null)<div><dt>Ends</dt><dd>@template.parts.time(time = trigger.end())</dd></div>@endif
      <div><dt>Priority</dt><dd>${trigger.priority()}</dd></div>
      <div><dt>On overlap</dt><dd>${Words.label(trigger.options().overlap())}</dd></div>
      @if(trigger.options().calendar() != null)<div><dt>Calendar</dt><dd>${trigger.options().calendar()}</dd></div>@endif
      @if(trigger.options().limit() != null)<div><dt>Limit</dt><dd>${trigger.options().limit()}</dd></div>@endif
      @if(trigger.options().jitter() != null)<div><dt>Jitter</dt><dd>Up to ${DurationText.brief(trigger.options().jitter())}</dd></div>@endif
      @if(!trigger.options().description().isEmpty())<div><dt>Description</dt><dd>${trigger.options().description()}</dd></div>@endif
    </dl>
  </section>
  @if(page.cron().isPresent())@template.parts.daylightSaving(expression = page.cron().get(), zone = info.zone(), now = frame.now())@endif
  <section class="card">
    <header><h2>Next times${info.state().isPaused() ? ", if it is resumed" : ""}</h2></header>
    @template.tables.times(frame = frame, times = page.times(), zone = info.zone())
  </section>
  @template.tables.historyCard(frame = frame, key = info.key(), runs = page.runs())
  @template.parts.data(data = trigger.data())
`)

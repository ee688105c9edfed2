@import dev.rubidium.adapters.web.page.JobPage
@import dev.rubidium.adapters.web.page.JobSummary
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.domain.key.JobKey
@import dev.rubidium.domain.pause.Pause
@param Frame frame
@param JobPage page
!{JobSummary job = page.job();}
!{JobKey key = job.info().key();}
@template.parts.layout(frame = frame, title = key.toString(), section = "jobs", refresh = 2, content = @`
  <div class="heading">
    <div>
      <h1>@template.parts.name(key = key)</h1>
      <p class="dim">${job.info().detail().description()}</p>
    </div>
    <div class="actions" role="group" aria-label="Job actions">
      @if(job.info().paused())
        @template.parts.resume(frame = frame, action = Links.about("resume-job", key), canSkip = page.isLastHold(new Pause.OfJob(key)))
      @else
        @template.parts.button(frame = frame, action = Links.about("pause-job", key), label = "Pause")
      @endif
      @template.parts.button(frame = frame, action = Links.about("run-now", key), label = "Run now", style = "primary", confirm = "Run " + key + " now?")
    </div>
  </div>
  @if(!page.anyNodeWorks())<p class="banner bad">No node is running, so nothing fires until one is started.</p>@endif
  @template.parts.pauses(frame = frame, pauses = page.otherPauses(), isLastHold = page::isLastHold)
  @template.job.answers(frame = frame, page = page)
  @if(!job.running().isEmpty())
    <section class="card" aria-label="Running now">
      <header><h2>Running now</h2></header>
      @template.tables.running(frame = frame, runs = job.running(), most = 20)
    </section>
  @endif
  @template.tables.owedCard(frame = frame, runs = job.waiting(), job = key)
  @if(!job.triggers().items().isEmpty())
    <section class="card" aria-label="Triggers">
      <header><h2>Triggers</h2>@if(job.triggers().hasMore())<a href="${Links.about("triggers", key).toString()}">All its triggers</a>@endif</header>
      @template.tables.triggers(frame = frame, triggers = job.triggers().items(), withJob = false)
    </section>
  @endif
  @template.tables.historyCard(frame = frame, key = key, runs = job.runs())
  @if(job.info().defect().isEmpty())
    @template.job.definition(job = job.info().detail())
    @template.parts.data(data = job.info().detail().data())
    @template.parts.data(title = "Metadata", data = job.info().detail().metadata())
  @endif
`)

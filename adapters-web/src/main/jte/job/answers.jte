@import dev.rubidium.adapters.web.page.JobPage
@import dev.rubidium.adapters.web.page.JobSummary
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.history.Outcome
@import dev.rubidium.domain.history.Run
@import dev.rubidium.monitoring.NextRun
@import java.time.Instant
@param Frame frame
@param JobPage page
!{JobSummary job = page.job();}
!{Status state = job.status(frame.now());}
<div class="grid three">
  <section class="card figure" aria-label="Last run">
    <h2>Last run</h2>
    @if(job.lastRun().isPresent())
      !{Run run = job.lastRun().get();}
      !{Status outcome = Status.of(run);}
      <p class="big toned ${outcome.tone().css()}">${outcome.label()}<small>${frame.relative(run.endedAt())}</small></p>
      @if(!outcome.why().isEmpty())<p><a class="error" href="${Links.to(run.id())}">${outcome.why()}</a></p>@endif
      <p class="dim">Planned for @template.parts.time(time = run.occurrence().plannedTime())</p>
      @if(run.outcome() != Outcome.SUCCEEDED)
        <p class="dim">${page.lastSuccess().map(success -> "Last succeeded " + frame.relative(success.endedAt())).orElse("No success on record")}</p>
      @endif
    @else
      <p class="big dim">None on record</p>
    @endif
  </section>
  <section class="card figure" aria-label="State">
    <h2>State</h2>
    <p class="big toned ${state.tone().css()}">${state.label()}</p>
    <p>${state.tone() == Status.Tone.GOOD && page.anyNodeWorks() ? "Nothing holds it back" : state.why()}</p>
    @if(!job.running().isEmpty())
      <p class="dim">Started ${frame.relative(job.running().get(0).firing().firedAt())} on ${job.running().get(0).node()}</p>
    @endif
    @if(job.triggers().hasMore())<p class="dim">Judged by its first ${job.triggers().items().size()} triggers.</p>@endif
  </section>
  <section class="card figure" aria-label="Next run">
    <h2>Next run</h2>
    @if(job.next().isPresent())
      !{NextRun next = job.next().get();}
      !{Instant time = next.time();}
      <p class="big">${time.isBefore(frame.now()) ? "Due " + frame.relative(time) : Words.sentence(frame.relative(time))}</p>
      <p>@template.parts.time(time = time, full = true)</p>
      <p class="dim">${Words.cause(next)}</p>
    @else
      <p class="big dim">${job.triggers().hasMore() ? "See its triggers" : job.hasMore() ? "See its owed runs" : "None planned"}</p>
      @if(!job.hasMore() && !job.triggers().items().isEmpty() && (job.info().paused() || !page.otherPauses().isEmpty()))<p class="dim">Until it is resumed</p>@endif
    @endif
  </section>
</div>

@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.history.Outcome
@import dev.rubidium.domain.history.Run
@import dev.rubidium.domain.occurrence.Occurrence
@import java.util.List
@param Frame frame
@param List<Run> runs
@param boolean withJob = true
<table class="runs">
  <thead><tr>@if(withJob)<th>Job</th>@endif<th>Outcome</th><th>Ended</th><th>Took</th><th>Late by</th><th>Node</th><th><span class="unseen">Actions</span></th></tr></thead>
  <tbody>
  @for(Run run : runs)
    !{boolean ran = run.outcome() != Outcome.MISSED;}
    <tr>
      @if(withJob)<td class="lead">@template.parts.key(key = run.job())</td>@endif
      <td class="wide">
        <a class="quietly" href="${Links.to(run.id())}">
          @template.parts.badge(status = Status.of(run))
          @if(run.occurrence().cause() != Occurrence.Cause.SCHEDULE)<span class="tag">${Words.cause(run.occurrence())}</span>@endif
          @if(run.detail() != null)<span class="why">${Words.summary(run)}</span>@endif
        </a>
      </td>
      <td data-label="Ended">@template.parts.when(frame = frame, time = run.endedAt())</td>
      <td data-label="Took" class="nowrap">${ran ? DurationText.brief(run.duration()) : "–"}</td>
      <td class="nowrap dim optional">${ran ? DurationText.brief(run.lateness()) : "–"}</td>
      <td class="node dim optional">${run.node()}</td>
      <td class="end"><div class="actions">@template.parts.retry(frame = frame, run = run)</div></td>
    </tr>
  @endfor
  </tbody>
</table>

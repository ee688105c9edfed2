@import dev.rubidium.adapters.web.http.Link
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.occurrence.Origin
@import dev.rubidium.query.OwedRun
@import java.util.Comparator
@import java.util.List
@param Frame frame
@param List<OwedRun> runs
@param boolean withJob = true
<table class="triggers">
  <thead><tr><th>Run</th>@if(withJob)<th>Job</th>@endif<th>State</th><th>Due</th><th><span class="unseen">Actions</span></th></tr></thead>
  <tbody>
  @for(OwedRun run : runs.stream().sorted(Comparator.comparing(OwedRun::dueAt)).toList())
    <tr>
      <td class="lead">
        <a class="key" href="${Links.history(run.occurrence()).toString()}">${Words.cause(run.occurrence())}</a>
        @if(run.origin() instanceof Origin.FollowUp followed)
          <span class="dim">after</span> @template.parts.key(key = followed.job())
        @elseif(run.origin().hasTrigger())
          <span class="dim">of</span> @template.parts.key(key = run.occurrence().trigger())
        @endif
        <span class="sub">Planned for @template.parts.time(time = run.occurrence().plannedTime())</span>
      </td>
      @if(withJob)<td class="job" data-label="Job">@template.parts.key(key = run.job())</td>@endif
      <td data-label="State">@template.parts.state(status = Status.of(run, frame.now()))</td>
      <td data-label="Due">@template.parts.when(frame = frame, time = run.dueAt())</td>
      <td class="end"><div class="actions">
        @if(run.state() == OwedRun.State.ERROR)@template.parts.button(frame = frame, action = Links.about("reset-trigger", run.occurrence().trigger()), label = "Reset")@endif
        @template.parts.button(frame = frame, action = Link.to("cancel-run").with("id", run.id()), label = "Cancel", style = "danger", confirm = "Cancel this run of " + run.job() + "?")
      </div></td>
    </tr>
  @endfor
  </tbody>
</table>

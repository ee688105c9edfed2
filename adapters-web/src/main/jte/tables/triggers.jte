@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.query.TriggerInfo
@import java.util.List
@param Frame frame
@param List<TriggerInfo> triggers
@param boolean withJob = true
<table class="triggers">
  <thead><tr><th>Trigger</th>@if(withJob)<th>Job</th>@endif<th>State</th><th>Next time</th><th><span class="unseen">Actions</span></th></tr></thead>
  <tbody>
  @for(TriggerInfo info : triggers)
    <tr>
      <td class="lead">@template.parts.key(key = info.key())<span class="sub">${Words.schedule(info)}</span></td>
      @if(withJob)<td class="job" data-label="Job">@template.parts.key(key = info.jobKey())</td>@endif
      <td data-label="State">@template.parts.state(status = Status.of(info, frame.now()))</td>
      <td data-label="Next time">
        @if(info.nextFireTime().isPresent())
          @template.parts.when(frame = frame, time = info.nextFireTime().get())
          <span class="sub" data-zoned="${info.nextFireTime().get().atZone(info.zone()).toOffsetDateTime().toString()}">${Words.time(info.nextFireTime().get(), info.zone())} in ${Words.zone(info.zone())}</span>
        @else
          <span class="dim">None</span>
        @endif
      </td>
      <td class="end"><div class="actions">@template.parts.triggerButtons(frame = frame, info = info)</div></td>
    </tr>
  @endfor
  </tbody>
</table>

@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.domain.job.JobDetail
@param JobDetail job
<section class="card">
  <header><h2>Definition</h2></header>
  <dl class="facts">
    <div><dt>Type</dt><dd><code>${job.type().name()}</code></dd></div>
    <div><dt>Overlapping runs</dt><dd>${job.concurrent() ? "Allowed" : "Never"}</dd></div>
    <div><dt>After a crash</dt><dd>${job.requestsRecovery() ? "Runs again" : "Is reported as lost"}</dd></div>
    <div><dt>Retries</dt><dd>${job.onFailure().retry() == null ? "None" : job.onFailure().retry().attempts() + " attempts, from " + DurationText.brief(job.onFailure().retry().delay()) + " apart"}</dd></div>
    <div><dt>Timeout</dt><dd>${job.timeout() == null ? "None" : DurationText.brief(job.timeout())}</dd></div>
    <div><dt>Without triggers</dt><dd>${job.durable() ? "Stays" : "Is removed, unless it is declared"}</dd></div>
    @if(job.limit() != null)<div><dt>Limit</dt><dd>${job.limit()}</dd></div>@endif
    @if(job.onFailure().pauseAfter() > 0)<div><dt>Failures in a row that pause a trigger</dt><dd>${job.onFailure().pauseAfter()}</dd></div>@endif
    @if(job.onSuccess() != null)<div><dt>On success</dt><dd>@template.parts.key(key = job.onSuccess())</dd></div>@endif
    @if(job.onFailure().followUp() != null)<div><dt>On failure</dt><dd>@template.parts.key(key = job.onFailure().followUp())</dd></div>@endif
  </dl>
</section>

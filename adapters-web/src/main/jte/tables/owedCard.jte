@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.query.OwedRun
@import dev.rubidium.query.Page
@import dev.rubidium.domain.key.JobKey
@param Frame frame
@param Page<OwedRun> runs
@param boolean withJob = false
@param JobKey job = null
@if(!runs.items().isEmpty() || runs.hasMore())
  <section class="card" aria-label="Owed runs">
    <header><h2>Owed runs</h2>@if(runs.hasMore())<a href="${Links.about("running", job != null ? job : runs.items().get(0).job()).toString()}">All of the job's</a>@endif</header>
    @template.tables.owed(frame = frame, runs = runs.items(), withJob = withJob)
  </section>
@endif

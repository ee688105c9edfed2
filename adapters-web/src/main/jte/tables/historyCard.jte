@import dev.rubidium.domain.history.Run
@import dev.rubidium.adapters.web.page.HistoryPage
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.domain.key.Key
@import dev.rubidium.query.Page
@param Frame frame
@param Key key
@param Page<Run> runs
@param boolean withJob = false
<section class="card" aria-label="History">
  <header>
    <h2>History</h2>
    <span class="links">
      <a href="${Links.history(key).with("show", HistoryPage.Filter.FAILURES).toString()}">Failures</a>
      <a href="${Links.history(key).toString()}">All runs</a>
    </span>
  </header>
  @if(runs.items().isEmpty())
    @template.parts.empty(title = "No run on record", hint = "It has not run, or its runs are older than the history.")
  @else
    @template.tables.runs(frame = frame, runs = runs.items(), withJob = withJob)
  @endif
</section>

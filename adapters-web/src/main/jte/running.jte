@import dev.rubidium.adapters.web.page.RunningPage
@import dev.rubidium.adapters.web.view.Frame
@param Frame frame
@param RunningPage page
@template.parts.layout(frame = frame, title = "Running", section = "running", refresh = 3, content = @`
  <div class="heading"><h1>Running @if(page.job() != null)<span class="dim">for</span> @template.parts.key(key = page.job())@endif</h1></div>
  <section class="card">
    @if(page.runs().isEmpty())
      @template.parts.empty(title = "Nothing is running", hint = "Runs on every node show here as they start.")
    @else
      @template.tables.running(frame = frame, runs = page.runs(), most = RunningPage.SIZE)
    @endif
  </section>
  <section class="card" aria-label="Owed runs">
    <header><h2>Owed runs</h2></header>
    @if(page.waiting().items().isEmpty())
      @template.parts.empty(title = page.next() == null ? "No run is waiting" : "See the next page", hint = "Retries, manual runs, follow-ups and backfills show here until they begin.")
    @else
      @template.tables.owed(frame = frame, runs = page.waiting().items(), withJob = page.job() == null)
    @endif
  </section>
  @template.parts.pager(frame = frame, next = page.next())
`)

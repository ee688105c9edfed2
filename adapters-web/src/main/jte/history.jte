@import dev.rubidium.adapters.web.page.HistoryPage
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Words
@param Frame frame
@param HistoryPage page
@template.parts.layout(frame = frame, title = "History", section = "history", content = @`
  <div class="heading">
    <h1>History @if(page.query().job() != null)<span class="dim">of</span> @template.parts.key(key = page.query().job())@endif
      @if(page.query().trigger() != null)<span class="dim">of trigger</span> @template.parts.key(key = page.query().trigger())@endif
      @if(page.query().occurrenceId() != null)<span class="dim">of run</span> <bdi>${page.query().occurrenceId()}</bdi>@endif
    </h1>
    <form class="filter" action="${frame.filtered("before", null)}" data-narrows="yes">
      <label for="before" class="dim nowrap">Ended before</label>
      <input id="before" type="datetime-local" name="before" data-instant="${page.query().until() == null ? null : page.query().until().toString()}">
      <button>Go</button>
    </form>
  </div>
  @template.tables.owedCard(frame = frame, runs = page.owed(), withJob = true)
  <nav class="tabs" aria-label="Outcome">
    <a href="${frame.filtered("show", null)}" aria-current="${page.show().isEmpty() ? "true" : null}">All</a>
    @for(HistoryPage.Filter filter : HistoryPage.Filter.values())
      <a href="${frame.filtered("show", filter)}" aria-current="${page.show().equals(filter.name()) ? "true" : null}">${Words.label(filter)}</a>
    @endfor
  </nav>
  <section class="card">
    @if(page.runs().isEmpty())
      @template.parts.empty(title = "No such run on record", hint = "A run shows here when it ends, until the history is pruned.")
    @else
      @template.tables.runs(frame = frame, runs = page.runs(), withJob = page.query().job() == null)
    @endif
  </section>
  @template.parts.pager(frame = frame, next = page.next())
`)

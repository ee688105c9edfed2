@import dev.rubidium.adapters.web.page.GoneTriggerPage
@import dev.rubidium.adapters.web.view.Frame
@param Frame frame
@param GoneTriggerPage page
@template.parts.layout(frame = frame, title = page.key().toString(), section = "triggers", content = @`
  <div class="heading"><h1>@template.parts.name(key = page.key())</h1></div>
  <p class="banner warn">This trigger is not stored. It had no further time, or was deleted.</p>
  @template.tables.owedCard(frame = frame, runs = page.owed(), withJob = true)
  @template.tables.historyCard(frame = frame, key = page.key(), runs = page.runs(), withJob = true)
`)

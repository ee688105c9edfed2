@import dev.rubidium.adapters.web.page.GoneJobPage
@import dev.rubidium.adapters.web.view.Frame
@param Frame frame
@param GoneJobPage page
@template.parts.layout(frame = frame, title = page.key().toString(), section = "jobs", content = @`
  <div class="heading"><h1>@template.parts.name(key = page.key())</h1></div>
  <p class="banner warn">This job is not stored. It was deleted, went with its last trigger, or never had this name.</p>
  @template.tables.historyCard(frame = frame, key = page.key(), runs = page.runs())
`)

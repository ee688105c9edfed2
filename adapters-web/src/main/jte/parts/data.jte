@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.data.JobDataMap
@param JobDataMap data
@param String title = "Data"
@if(!data.isEmpty())
  <section class="card">
    <header><h2>${title}</h2></header>
    <dl class="facts">
      @for(String name : data.asMap().keySet().stream().limit(50).toList())
        <div><dt>${name}</dt><dd><code>${Words.data(name, data.get(name))}</code></dd></div>
      @endfor
    </dl>
    @if(data.asMap().size() > 50)<p class="more">The first 50 of ${Words.count(data.asMap().size())} entries</p>@endif
  </section>
@endif

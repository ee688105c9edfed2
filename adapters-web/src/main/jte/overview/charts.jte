@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.adapters.web.page.OverviewPage
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.history.Activity
@import java.time.Duration
@param OverviewPage page
!{Activity total = page.total();}
!{String times = page.series(bar -> bar.minute().getEpochSecond());}
<div class="grid three">
  <section class="card figure">
    <h2>Runs</h2>
    <p class="big">${Words.count(total.runs())}<small>in ${page.range().label()} · each bar is ${DurationText.brief(page.range().bar())}</small></p>
    <div class="chart" role="img" aria-label="Chart of runs" data-times="${times}" data-series="[${page.series(Activity::runs)}]" data-names="runs" data-tones="busy"></div>
  </section>
  <section class="card figure">
    <h2>Failures</h2>
    <p class="big ${total.failures() > 0 ? "alarm" : ""}">${Words.count(total.failures())}<small>and ${Words.count(total.missed())} missed</small></p>
    <div class="chart" role="img" aria-label="Chart of failures" data-times="${times}" data-series="[${page.series(Activity::missed)}, ${page.series(Activity::failures)}]" data-names="missed,failed" data-tones="warn,bad" data-stacked="yes"></div>
  </section>
  <section class="card figure">
    <h2>Lateness</h2>
    <p class="big">${DurationText.brief(total.meanLateness())}<small>on average, ${DurationText.brief(Duration.ofMillis(total.maxLatenessMillis()))} at worst</small></p>
    <div class="chart" role="img" aria-label="Chart of lateness" data-times="${times}" data-series="[${page.series(Activity::maxLatenessMillis)}, ${page.series(bar -> bar.meanLateness().toMillis())}]" data-names="worst,mean" data-tones="faint,accent" data-millis="yes"></div>
  </section>
</div>

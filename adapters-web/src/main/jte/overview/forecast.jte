@import dev.rubidium.domain.internal.value.DurationText
@import dev.rubidium.adapters.web.page.Forecast
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Status
@import dev.rubidium.adapters.web.view.Words
@param Frame frame
@param Forecast forecast
<section class="card" aria-label="Coming up">
  <header><h2>Coming up</h2><span class="links"><a href="running">Owed runs</a><a href="triggers">All triggers</a></span></header>
  @if(forecast.lanes().isEmpty())
    @template.parts.empty(title = "Nothing is waiting to fire", hint = "Triggers show here as soon as they are scheduled or resumed.")
  @else
    <div class="lanes">
      <div class="axis"><span>now</span><span>+${DurationText.brief(forecast.span().dividedBy(2))}</span><span>+${DurationText.brief(forecast.span())}</span></div>
      @for(Forecast.Lane lane : forecast.lanes())
        !{Status status = Status.of(lane.trigger(), frame.now());}
        <div class="lane ${status.tone().css()}" title="${Words.schedule(lane.trigger())}">
          <span class="clip">@template.parts.key(key = lane.trigger().jobKey())</span>
          <svg height="16" aria-hidden="true">
            <line class="track" x1="0" x2="100%" y1="8" y2="8"/>
            @if(lane.dense())
              <line class="dense" x1="${lane.marks().get(0)}%" x2="100%" y1="8" y2="8"/>
            @else
              @for(double mark : lane.marks())<circle cx="${mark}%" cy="8" r="${lane.marks().size() > 20 ? 2 : 4}"/>@endfor
            @endif
          </svg>
          <a class="due" href="${Links.to(lane.trigger().key())}">${status.why().isEmpty() ? lane.trigger().nextFireTime().map(frame::relative).orElse("") : status.label()}</a>
        </div>
      @endfor
    </div>
  @endif
</section>

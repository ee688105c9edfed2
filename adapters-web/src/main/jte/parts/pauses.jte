@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Words
@import dev.rubidium.domain.pause.Pause
@import java.util.Comparator
@import java.util.List
@import java.util.function.Predicate
@param Frame frame
@param List<Pause> pauses
@param Predicate<Pause> isLastHold
<%-- The pause of everything comes first, so that it is never among those that are left off. --%>
@for(Pause pause : pauses.stream().sorted(Comparator.comparing(each -> !(each instanceof Pause.OfEverything))).limit(10).toList())
  !{boolean all = pause instanceof Pause.OfEverything;}
  <div class="banner warn">
    <span>The <b><bdi>${Words.subject(pause)}</bdi></b> is paused.@if(all) To resume it lifts every other pause too.@endif</span>
    <div class="actions">@template.parts.resume(frame = frame, action = Links.resume(pause), canSkip = all || isLastHold.test(pause), confirm = all ? "Resume every trigger of every job?" : "Lift the pause of the " + Words.subject(pause) + "?")</div>
  </div>
@endfor
@if(pauses.size() > 10)<p class="banner warn">And ${Words.count(pauses.size() - 10)} more pauses.</p>@endif

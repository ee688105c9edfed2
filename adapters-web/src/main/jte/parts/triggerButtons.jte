@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.domain.pause.Pause
@import dev.rubidium.domain.trigger.TriggerState
@import dev.rubidium.query.TriggerInfo
@param Frame frame
@param TriggerInfo info
@param boolean all = false
!{boolean ownPause = info.pauses().contains(new Pause.OfTrigger(info.key()));}
@if(info.state() == TriggerState.ERROR)
  @template.parts.button(frame = frame, action = Links.about("reset-trigger", info.key()), label = "Reset")
@elseif(ownPause)
  @template.parts.resume(frame = frame, action = Links.about("resume-trigger", info.key()), canSkip = all && info.pauses().size() == 1)
@elseif(info.state() != TriggerState.COMPLETE && (all || !info.state().isPaused()))
  @template.parts.button(frame = frame, action = Links.about("pause-trigger", info.key()), label = "Pause")
@endif

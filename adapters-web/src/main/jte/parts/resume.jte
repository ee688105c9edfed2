@import dev.rubidium.ResumePolicy
@import dev.rubidium.adapters.web.http.Link
@import dev.rubidium.adapters.web.view.Frame
@param Frame frame
@param Link action
@param boolean canSkip
@param String confirm = null
@template.parts.button(frame = frame, action = action, label = "Resume", confirm = confirm, hint = "Missed times catch up as the misfire policy says")
@if(canSkip)@template.parts.button(frame = frame, action = action.with("policy", ResumePolicy.FROM_NOW), label = "Resume, skip missed", confirm = confirm, hint = "Missed times are recorded as missed, and do not run")@endif

@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Words
@import gg.jte.Content
@import java.util.List
@param Frame frame
@param String title
@param String section = ""
@param int refresh = 0
@param Content content
<!DOCTYPE html>
<html lang="en">
@template.parts.head(title = title)
<body>
<header class="top">
  <div class="bar">
    <a class="brand" href="./"><img src="assets/icon.svg" alt="" width="28" height="28">Rubidium</a>
    <nav aria-label="Sections">
      <a href="./" aria-current="${section.equals("overview") ? "page" : null}">Overview</a>
      @for(String name : List.of("jobs", "triggers", "running", "history", "cron"))
        <a href="${name}" aria-current="${section.equals(name) ? "page" : null}">${Words.sentence(name)}</a>
      @endfor
    </nav>
    <form class="find" action="jobs" role="search">
      <input type="search" name="q" placeholder="Find a job" aria-label="Find a job" autocomplete="off">
      <kbd>/</kbd>
    </form>
  </div>
</header>
<div class="page">
  <p id="offline" class="banner bad" role="alert" hidden>This node does not answer. What you see is out of date; the page keeps trying.</p>
  @if(frame.notice() != null)
    <p class="banner notice ${frame.notice().warns() ? "warn" : "good"}" role="status">${frame.notice().text()}</p>
  @endif
  @if(refresh > 0)
    <main hx-get="${frame.self().toString()}" hx-trigger="every ${refresh}s" hx-select="main" hx-swap="outerHTML">${content}</main>
  @else
    <main>${content}</main>
  @endif
  <footer>
    @if(!frame.scheduler().isEmpty())
      <span>Scheduler <b>${frame.scheduler()}</b>, served by <b>${frame.node()}</b></span>
      @if(frame.readOnly())<span class="badge quiet">Read-only</span>@endif
      <span>Times are in <span data-viewer-zone>UTC</span></span>
      <form method="post" action="sign-out"><button class="plain">Sign out</button></form>
    @endif
  </footer>
</div>
</body>
</html>

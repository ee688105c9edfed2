@import dev.rubidium.adapters.web.page.JobsPage
@import dev.rubidium.adapters.web.view.Frame
@import dev.rubidium.adapters.web.view.Links
@import dev.rubidium.adapters.web.view.Status
@param Frame frame
@param JobsPage page
@template.parts.layout(frame = frame, title = "Jobs", section = "jobs", content = @`
  <div class="heading">
    <h1>Jobs</h1>
    <form class="filter" action="jobs">
      <input type="search" name="q" value="${page.text()}" placeholder="Name or group" aria-label="Name or group">
      <button>Search</button>
    </form>
  </div>
  @if(page.byPrefix())@template.parts.prefixHint()@endif
  <section class="card">
    @if(!page.jobs().isEmpty())
      <table>
        <thead><tr><th>Job</th><th>Last run</th><th>State</th><th>Next run</th></tr></thead>
        <tbody>
        @for(JobsPage.Row job : page.jobs())
          <tr>
            <td class="lead">@template.parts.key(key = job.key())<span class="sub brief">${job.description()}</span></td>
            <td data-label="Last run">
              @if(job.lastRun().isPresent())
                <a class="quietly" href="${Links.to(job.lastRun().get().id())}">@template.parts.badge(status = Status.of(job.lastRun().get()))</a>
                <span class="sub nowrap">${frame.relative(job.lastRun().get().endedAt())}</span>
              @else
                <span class="dim">None</span>
              @endif
            </td>
            <td data-label="State">@template.parts.state(status = job.status())</td>
            <td data-label="Next run">
              @if(job.next().isPresent())
                @template.parts.when(frame = frame, time = job.next().get())
              @else
                <span class="dim">${job.hasMore() ? "Many" : "None"}</span>
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    @elseif(page.text().isEmpty())
      @template.parts.empty(title = "No jobs yet", hint = "Declare one in your code or your jobs file, and it shows here.")
    @else
      @template.parts.empty(title = "No job matches", hint = "A job that is not durable goes with its last trigger. The history still has its runs.")
    @endif
  </section>
  @template.parts.pager(frame = frame, next = page.next())
`)

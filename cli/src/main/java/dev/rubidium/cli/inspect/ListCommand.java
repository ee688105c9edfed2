package dev.rubidium.cli.inspect;

import dev.rubidium.Scheduler;
import dev.rubidium.cli.store.ClientCommand;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Table;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/**
 * A command that lists things, as a table or as a JSON array.
 *
 * @param <T> what it lists
 */
abstract class ListCommand<T> extends ClientCommand {
    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "List at most this many; 0 for all. Default: ${DEFAULT-VALUE}.")
    int limit;

    private final String plural;

    ListCommand(String plural, int defaultLimit) {
        this.plural = plural;
        this.limit = defaultLimit;
    }

    abstract Stream<T> items(Scheduler scheduler);

    abstract Table<T> table(Scheduler scheduler);

    abstract Json json(T item, Scheduler scheduler);

    void print(List<T> items, Scheduler scheduler) {
        table(scheduler).print(terminal(), items);
    }

    @Override
    protected final int run(Scheduler scheduler) {
        if (limit < 0) {
            throw usage("--limit must be 0 or more, not " + limit);
        }
        // One more than is shown tells whether any are left.
        List<T> found =
                items(scheduler).limit(limit == 0 ? Long.MAX_VALUE : limit + 1L).toList();
        List<T> shown = limit == 0 ? found : found.subList(0, Math.min(limit, found.size()));
        if (wantsJson()) {
            terminal()
                    .out()
                    .println(shown.stream()
                            .map(item -> "\n  " + json(item, scheduler))
                            .collect(Collectors.joining(",", "[", shown.isEmpty() ? "]" : "\n]")));
        } else if (shown.isEmpty()) {
            terminal().say("No " + plural + ".");
        } else {
            print(shown, scheduler);
        }
        if (shown.size() < found.size()) {
            terminal().note("There are more " + plural + " than these " + limit + "; --limit 0 lists all.");
        }
        return Exit.DONE;
    }
}

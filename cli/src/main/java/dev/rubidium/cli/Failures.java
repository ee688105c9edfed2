package dev.rubidium.cli;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.SchedulerException;
import dev.rubidium.StoreException;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Turns what a command throws into a message and an exit code. */
final class Failures {
    private Failures() {}

    static int usage(Terminal terminal, ParameterException error) {
        terminal.error(String.valueOf(error.getMessage()));
        if (error instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            terminal.note("Did you mean '" + unmatched.getSuggestions().get(0) + "'?");
        }
        terminal.note("See '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return Exit.USAGE;
    }

    static int report(Terminal terminal, Exception error, boolean verbose) {
        boolean expected = error instanceof Exit
                || error instanceof SchedulerException
                || error instanceof IllegalArgumentException;
        terminal.error(expected ? String.valueOf(error.getMessage()) : error + " (--verbose shows where)");
        if (verbose) {
            terminal.trace(error);
        }
        if (error instanceof Exit exit) {
            return exit.code();
        }
        return error instanceof StoreException || error instanceof OutcomeUnknownException
                ? Exit.NO_STORE
                : Exit.REFUSED;
    }
}

package dev.rubidium.cli.store;

import dev.rubidium.Scheduler;
import dev.rubidium.SchedulerException;
import dev.rubidium.StoreException;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Json;
import dev.rubidium.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that opens an existing store, asks its scheduler one thing, and never runs a job. */
public abstract class ClientCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Mixin
    StoreOptions store = new StoreOptions();

    @Option(names = "--json", description = "Print JSON for scripts.")
    boolean json;

    @Override
    public final Integer call() {
        checkOptions();
        try (Scheduler scheduler = store.existing()) {
            reach(scheduler);
            return run(scheduler);
        }
    }

    /** Makes the first call, so that a database without Rubidium's tables is told apart from a refusal. */
    protected void reach(Scheduler scheduler) {
        try {
            scheduler.now();
        } catch (SchedulerException e) {
            String remedy = e instanceof StoreException ? "" : ". Check --store; 'rubidium run' creates the tables";
            throw new Exit(Exit.NO_STORE, e.getMessage() + remedy, e);
        }
    }

    /** Refuses a wrong mix of options, before the store is opened. */
    protected void checkOptions() {}

    /** Does the work, and returns the exit code. */
    protected abstract int run(Scheduler scheduler);

    /** Where to print. */
    protected final Terminal terminal() {
        return Terminal.of(spec);
    }

    /** Whether a script is asking. */
    protected final boolean wantsJson() {
        return json;
    }

    /** Prints a result as a sentence or as JSON, and returns the code of success. */
    protected final int done(String sentence, Json result) {
        if (json) {
            terminal().out().println(result);
        } else {
            terminal().say(sentence);
        }
        return Exit.DONE;
    }

    /** An error in how the command was typed. */
    protected final ParameterException usage(String problem) {
        return new ParameterException(spec.commandLine(), problem);
    }

    /** Reads an option's value, and reports what the parser refuses as an error in how the command was typed. */
    protected final <T> T parse(String option, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw usage("Invalid value for " + option + ": " + e.getMessage());
        }
    }
}

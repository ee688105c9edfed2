package dev.rubidium.cli.control;

import dev.rubidium.cli.store.StoreOptions;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Creates or upgrades the tables, for those whose nodes only verify them. */
@Command(name = "migrate", description = "Create or upgrade the tables, for every scheduler in the store.")
public final class MigrateCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Mixin
    StoreOptions store = new StoreOptions();

    @Override
    public Integer call() {
        boolean changed = store.database().migrate();
        Terminal.of(spec)
                .say("The tables of " + store.describe() + (changed ? " are now" : " were already") + " up to date.");
        return Exit.DONE;
    }
}

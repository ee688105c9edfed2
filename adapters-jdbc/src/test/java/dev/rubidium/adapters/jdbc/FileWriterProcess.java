package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import java.nio.file.Path;

/** Commits one trigger after another to the file store, and prints each one's name once it is committed. */
final class FileWriterProcess {
    private FileWriterProcess() {}

    public static void main(String[] arguments) {
        JobStore store = JdbcStore.file(Path.of(arguments[0])).create(SETTINGS);
        for (int i = 0; !System.out.checkError(); i++) {
            StoredTrigger trigger = row("t" + i);
            write(store, changes -> changes.triggers().insert(trigger));
            System.out.println(trigger.key().name());
        }
    }
}

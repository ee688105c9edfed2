package dev.rubidium.bootstrap.internal;

import dev.rubidium.adapters.inmemory.InMemoryStore;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.application.store.JobStoreFactory;
import java.nio.file.Path;

/** Reads the one setting that chooses a store. */
public final class Stores {
    /** What the setting can be, for messages. */
    public static final String CHOICES = "memory, file:FOLDER, a JDBC URL, or the name of a JobStoreFactory class";

    private static final String FILE = "file:";
    private static final String JDBC = "jdbc:";

    private Stores() {}

    /**
     * The store for {@code memory}, {@code file:FOLDER}, a JDBC URL, or the name of a public {@link JobStoreFactory}
     * class with a public constructor without arguments. Nothing is opened. A folder or URL gives a {@code JdbcStore}.
     *
     * @throws IllegalArgumentException for anything else, or if the JDBC adapter is needed and missing
     */
    public static JobStoreFactory parse(String text) {
        String store = text.strip();
        if (store.equalsIgnoreCase("memory")) {
            return new InMemoryStore();
        }
        if (startsWith(store, FILE)) {
            requireJdbcAdapter();
            return JdbcStore.file(folder(store.substring(FILE.length()).strip()));
        }
        if (isUrl(store)) {
            requireJdbcAdapter();
            return JdbcStore.url(JDBC + store.substring(JDBC.length()));
        }
        if (store.matches("[\\p{L}\\d_$.]+") && store.contains(".")) {
            return Classes.instantiate(store, JobStoreFactory.class);
        }
        // Anything but a plain word could be a URL with a password in it.
        String shown = store.matches("[\\p{L}-]{0,20}") ? ", not '" + store + "'" : "";
        throw new IllegalArgumentException("The store must be " + CHOICES + shown);
    }

    /** Whether the setting is a JDBC URL. */
    public static boolean isUrl(String store) {
        return startsWith(store, JDBC);
    }

    private static boolean startsWith(String store, String prefix) {
        return store.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    private static Path folder(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("The store 'file:' names no folder. Write it like file:data/scheduler");
        }
        boolean inHome = name.equals("~") || name.startsWith("~/");
        return Path.of(inHome ? System.getProperty("user.home") + name.substring(1) : name);
    }

    private static void requireJdbcAdapter() {
        if (!Classes.isPresent("dev.rubidium.adapters.jdbc.JdbcStore")) {
            throw new IllegalArgumentException(
                    "A file or database store needs dev.rubidium:rubidium-adapters-jdbc on the class path, or 'requires dev.rubidium.adapters.jdbc' in a module");
        }
    }
}

package dev.rubidium.cli.terminal;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The environment variables that hold credentials, and the hiding of passwords in messages. */
public final class Secrets {
    /** The store, which as a URL may hold a password. */
    public static final String STORE = "RUBIDIUM_STORE";

    /** The database's user. */
    public static final String USER = "RUBIDIUM_STORE_USER";

    /** That user's password. */
    public static final String PASSWORD = "RUBIDIUM_STORE_PASSWORD";

    /** The dashboard's token. */
    public static final String TOKEN = "RUBIDIUM_DASHBOARD_TOKEN";

    /** What no program that a node starts may inherit. */
    public static final Set<String> VARIABLES = Set.of(STORE, USER, PASSWORD, TOKEN);

    private static final Pattern SETTING = Pattern.compile("(?i)(password\\d?=)[^&\\s]+");
    private static final Pattern USER_INFO = Pattern.compile("(//[^/:\\s]{0,200}:)\\S{1,500}@");

    private Secrets() {}

    /** The value of a variable, unless it is unset or empty. */
    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }

    /** The text with stars for the password of any URL or option that it repeats. */
    public static String hide(String text) {
        return USER_INFO.matcher(SETTING.matcher(text).replaceAll("$1***")).replaceAll("$1***@");
    }
}

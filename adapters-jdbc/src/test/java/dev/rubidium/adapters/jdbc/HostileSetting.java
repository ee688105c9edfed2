package dev.rubidium.adapters.jdbc;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settings of a server or a driver that are legal, and that a careless client does not survive. */
enum HostileSetting {
    /** With this driver setting, the driver does not notice the server's default. */
    NO_AUTO_COMMIT("&useLocalSessionState=true", "autocommit = 0", "completion_type = 'CHAIN'"),
    GUARDS("", "sql_select_limit = 1", "sql_safe_updates = 1", "max_join_size = 1", "innodb_lock_wait_timeout = 1"),
    SERIALIZABLE(
            "",
            "MYSQL transaction_isolation = 'SERIALIZABLE'",
            "MARIADB tx_isolation = 'SERIALIZABLE'",
            "MARIADB innodb_snapshot_isolation = ON"),
    ODD_GRAMMAR(
            "&jdbcCompliantTruncation=false",
            "MYSQL sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,HIGH_NOT_PRECEDENCE,PAD_CHAR_TO_FULL_LENGTH'",
            "MARIADB sql_mode = 'ORACLE,NO_BACKSLASH_ESCAPES,EMPTY_STRING_IS_NULL'"),
    /** In Shift JIS, the second byte of a character can be a backslash. */
    ODD_LOCALE("&characterEncoding=SJIS", "time_zone = '+13:00'", "lc_time_names = 'ja_JP'"),
    CARELESS_SERVER("", "default_storage_engine = MyISAM", "unique_checks = 0", "foreign_key_checks = 0"),
    TUNED_DRIVER("&useServerPrepStmts=true&cachePrepStmts=true&useAffectedRows=true&rewriteBatchedStatements=true");

    private final String urlOptions;

    /** Assignments of server variables, some of them after the name of the only product that has them. */
    private final String variables;

    HostileSetting(String urlOptions, String... variables) {
        this.urlOptions = urlOptions;
        this.variables = String.join(";", variables);
    }

    /** Changes the sandbox's server, and returns its URL with the driver's settings. */
    static String apply(Set<HostileSetting> settings, Sandbox box, Product product) {
        String own = product == Product.MARIADB ? "MARIADB " : "MYSQL ";
        settings.stream()
                .flatMap(setting -> Stream.of(setting.variables.split(";")))
                .map(assignment -> assignment.replace(own, ""))
                .filter(assignment -> assignment.matches("[a-z_]+ = .*"))
                .map(assignment -> assignment.split(" = ", 2))
                .forEach(parts -> box.setGlobal(parts[0], parts[1]));
        return box.url + settings.stream().map(setting -> setting.urlOptions).collect(Collectors.joining());
    }
}

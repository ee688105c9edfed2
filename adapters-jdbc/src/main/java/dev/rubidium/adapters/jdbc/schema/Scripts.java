package dev.rubidium.adapters.jdbc.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The DDL of the present schema. Each statement is safe to run again, or fails only because its index is there. */
public final class Scripts {
    private static final String INDEX = "CREATE INDEX";

    private Scripts() {}

    /** Everything that an empty database needs. The version's row comes last, so it marks the end. */
    public static String all(SqlDialect dialect) {
        return script(dialect) + Version.BEGIN + ";\n";
    }

    static List<String> tables(SqlDialect dialect) {
        return statements(dialect).filter(sql -> !sql.startsWith(INDEX)).toList();
    }

    static List<String> indexes(SqlDialect dialect) {
        return statements(dialect).filter(sql -> sql.startsWith(INDEX)).toList();
    }

    /** The text with the dialect's words in place of each <code>${name}</code>. */
    static String inDialect(String template, SqlDialect dialect) {
        String text = template;
        for (var word : dialect.scriptWords().entrySet()) {
            text = text.replace("${" + word.getKey() + "}", word.getValue());
        }
        return text;
    }

    private static Stream<String> statements(SqlDialect dialect) {
        return Stream.of(script(dialect).replaceAll("(?m)^--.*", "").split(";"))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty());
    }

    private static String script(SqlDialect dialect) {
        String name = "v" + Version.NUMBER;
        return inDialect(
                resource(name + ".sql").orElseThrow()
                        + resource(name + "-" + dialect.scriptSuffix() + ".sql").orElse(""),
                dialect);
    }

    private static Optional<String> resource(String name) {
        try (InputStream in = Scripts.class.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

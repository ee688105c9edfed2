package dev.rubidium.adapters.jdbc.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The DDL of each version of the schema. A script must be safe to run again after it was cut off anywhere. */
public final class Scripts {
    /** The version that this release uses. */
    static final int VERSION = 2;

    private Scripts() {}

    /** Everything that an empty database needs. */
    public static String all(SqlDialect dialect) {
        return after(0, dialect);
    }

    /** What brings a database from a version to the present one. Each version's row comes last, so it marks the end. */
    static String after(int version, SqlDialect dialect) {
        StringBuilder script = new StringBuilder();
        for (int next = Math.max(version + 1, VERSION); next <= VERSION; next++) {
            String text = resource("v" + next + ".sql").orElseThrow()
                    + resource("v" + next + "-" + dialect.scriptSuffix() + ".sql")
                            .orElse("");
            for (var word : dialect.scriptWords().entrySet()) {
                text = text.replace("${" + word.getKey() + "}", word.getValue());
            }
            script.append(text).append("INSERT INTO rb_schema_versions (version) VALUES (" + next + ");\n");
        }
        return script.toString();
    }

    static List<String> statements(String script) {
        return Stream.of(script.replaceAll("(?m)^--.*", "").split(";"))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    private static Optional<String> resource(String name) {
        try (InputStream in = Scripts.class.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

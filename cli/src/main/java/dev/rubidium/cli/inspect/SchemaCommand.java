package dev.rubidium.cli.inspect;

import dev.rubidium.adapters.jdbc.Dialect;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.terminal.Terminal;
import dev.rubidium.cli.yaml.Words;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the statements that create the tables. */
@Command(name = "schema", description = "Print the SQL that creates the tables.")
public final class SchemaCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Option(
            names = "--dialect",
            paramLabel = "DIALECT",
            description = "mysql, mariadb or h2. Default: ${DEFAULT-VALUE}.")
    String dialect = "mysql";

    @Override
    public Integer call() {
        Terminal.of(spec)
                .out()
                .println(JdbcStore.ddl(Words.choice(dialect, "a dialect", List.of(Dialect.values())))
                        .strip());
        return Exit.DONE;
    }
}

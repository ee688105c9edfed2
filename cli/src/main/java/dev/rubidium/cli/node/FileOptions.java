package dev.rubidium.cli.node;

import dev.rubidium.cli.jobsfile.JobsFile;
import dev.rubidium.cli.terminal.Exit;
import dev.rubidium.cli.yaml.InvalidFileException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The jobs file, and where its classes are. */
final class FileOptions {
    @Parameters(paramLabel = "FILE", description = "The jobs file.")
    Path file = Path.of("");

    @Option(
            names = {"--classpath", "-cp"},
            paramLabel = "JARS",
            description =
                    "Jars and folders with the file's classes, separated by '${sys:path.separator}'; DIR/* is every jar in DIR.")
    List<String> classpath = new ArrayList<>();

    /** Reads the file. Its classes' loader is left as this thread's, for the workers and the store's name to find. */
    JobsFile read() {
        URL[] places = classpath.stream()
                .flatMap(entries -> Pattern.compile(File.pathSeparator).splitAsStream(entries))
                .filter(entry -> !entry.isEmpty())
                .flatMap(FileOptions::expand)
                .map(FileOptions::url)
                .toArray(URL[]::new);
        ClassLoader own = FileOptions.class.getClassLoader();
        ClassLoader classes = places.length == 0 ? own : new URLClassLoader(places, own);
        Thread.currentThread().setContextClassLoader(classes);
        return reporting(() -> JobsFile.read(file, classes));
    }

    /** Runs a step, and puts the file's name to what it finds wrong in the file. */
    <T> T reporting(Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidFileException e) {
            throw new Exit(Exit.REFUSED, e.in(file));
        }
    }

    private static Stream<File> expand(String entry) {
        File place = new File(entry);
        File[] found = place.getName().equals("*")
                ? place.getAbsoluteFile().getParentFile().listFiles((folder, name) -> name.endsWith(".jar"))
                : place.exists() ? new File[] {place} : null;
        if (found == null) {
            throw new Exit(Exit.USAGE, "--classpath names " + entry + ", which is not there");
        }
        return Arrays.stream(found).sorted();
    }

    private static URL url(File place) {
        try {
            return place.toURI().toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

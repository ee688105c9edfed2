package dev.rubidium.cli.yaml;

import java.nio.file.Path;

/** What is wrong with a file, and where. */
public final class InvalidFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;

    /** The line counts from 1; 0 means the file as a whole. */
    public InvalidFileException(int line, String cause) {
        super(cause);
        this.line = line;
    }

    /** The message as compilers write it, {@code file:line: cause}, which editors can follow. */
    public String in(Path file) {
        return file + (line > 0 ? ":" + line : "") + ": " + getMessage();
    }

    /** The line, from 1, or 0 for the file as a whole. */
    public int line() {
        return line;
    }
}

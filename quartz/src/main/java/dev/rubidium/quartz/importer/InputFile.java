package dev.rubidium.quartz.importer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads a file that the user names, and puts its name on whatever is wrong with it. */
final class InputFile {
    private static final int MAX_BYTES = 8_000_000;

    private InputFile() {}

    static <T> T read(Path file, Function<byte[], T> parser) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new IllegalArgumentException("It is larger than 8 MB");
            }
            return parser.apply(content);
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException(file + ": There is no such file", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        }
    }
}

package dev.rubidium.cli.terminal;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Where text for people goes. Names and errors come from users, so nothing that a terminal would obey gets through.
 *
 * @param out takes results
 * @param err takes remarks, warnings and errors
 */
public record Terminal(PrintWriter out, PrintWriter err) {
    private static final Terminal STANDARD = new Terminal(utf8(System.out), utf8(System.err));

    /** Control characters, line separators, and the marks that reorder what follows them. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061c\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069]");

    /** This process's standard output and error. */
    public static Terminal standard() {
        return STANDARD;
    }

    /** The streams of a running command. */
    public static Terminal of(CommandSpec command) {
        return new Terminal(
                command.commandLine().getOut(), command.commandLine().getErr());
    }

    /** The text on one line, with each unsafe character written as an escape. */
    public static String inert(String text) {
        return UNSAFE.matcher(text).replaceAll(found -> switch (found.group()) {
            case "\n" -> "\\\\n";
            case "\t" -> "\\\\t";
            default -> "\\\\u%04x".formatted((int) found.group().charAt(0));
        });
    }

    /** Prints one line of the result. */
    public void say(String line) {
        out.println(inert(line));
    }

    /** Prints a text of several lines, indented, as part of the result. */
    public void quote(String text) {
        indented(text).forEach(this::say);
    }

    /** Prints one line that is not part of the result. */
    public void note(String line) {
        err.println(inert(line.replace("\t", "    ")));
    }

    /** Prints why something failed, without any password that the text holds. */
    public void error(String message) {
        note(Secrets.hide(message));
    }

    /** Prints a stack trace, without any password that it holds. */
    public void trace(Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        indented(trace.toString()).forEach(this::error);
    }

    private static Stream<String> indented(String text) {
        return text.replace("\t", "    ").lines().map(line -> "    " + line);
    }

    private static PrintWriter utf8(PrintStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }
}

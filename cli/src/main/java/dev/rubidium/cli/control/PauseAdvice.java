package dev.rubidium.cli.control;

import dev.rubidium.cli.terminal.Json;
import dev.rubidium.domain.pause.Pause;
import java.util.List;
import java.util.stream.Stream;

/** Says which pauses hold work, and the command that lifts each. */
final class PauseAdvice {

    /** More than this would push the result off the screen. */
    private static final int MOST_LINES = 10;

    private PauseAdvice() {}

    /** One line for each of the first pauses. */
    static List<String> lines(List<Pause> pauses) {
        Stream<String> first = pauses.stream()
                .limit(MOST_LINES)
                .map(pause -> "  " + pause + ". To lift "
                        + (pause instanceof Pause.OfEverything ? "every pause: " : "that: ") + command(pause));
        Stream<String> rest = pauses.size() > MOST_LINES
                ? Stream.of("  and " + (pauses.size() - MOST_LINES) + " more")
                : Stream.empty();
        return Stream.concat(first, rest).toList();
    }

    static Json json(Pause pause) {
        return new Json().with("pause", pause).with("command", command(pause));
    }

    private static String command(Pause pause) {
        if (pause instanceof Pause.OfTrigger own) {
            return "rubidium resume --trigger " + quoted(own.trigger().toString());
        }
        if (pause instanceof Pause.OfJob own) {
            return "rubidium resume " + quoted(own.job().toString());
        }
        if (pause instanceof Pause.OfTriggerGroup group) {
            return "rubidium resume --trigger-group " + quoted(group.group());
        }
        return pause instanceof Pause.OfJobGroup group
                ? "rubidium resume --group " + quoted(group.group())
                : "rubidium resume --all";
    }

    /** People paste the command into a shell, which must not obey anything in a name. */
    private static String quoted(String name) {
        return name.matches("[\\w.:/@+-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
    }
}

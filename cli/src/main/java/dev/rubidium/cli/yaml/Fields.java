package dev.rubidium.cli.yaml;

import dev.rubidium.domain.internal.value.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A map whose keys come from a fixed set, in any letter case and with or without {@code -} and {@code _}. */
public final class Fields {
    private final Node node;
    private final String what;
    private final Map<String, Node.Member> members = new LinkedHashMap<>();

    /** Refuses unknown and repeated keys. Messages call the map {@code what}, such as "a job". */
    public Fields(Node node, String what, List<String> keys) {
        this.node = node;
        this.what = what;
        for (Node.Member member : node.members()) {
            Node.Scalar written = member.key();
            String key = Words.match(written.value(), keys).orElseThrow(() -> unknown(member, keys));
            Node.Member earlier = members.put(key, member);
            if (earlier != null) {
                throw repeated(written, earlier.key());
            }
        }
    }

    static InvalidFileException repeated(Node.Scalar key, Node.Scalar earlier) {
        return key.error("The key '" + key.value() + "' is given twice; the first is on line " + earlier.line());
    }

    private InvalidFileException unknown(Node.Member member, List<String> keys) {
        String written = member.key().value();
        String hint = member.value().isNull() && !written.matches("[A-Za-z_-]+")
                ? "Inside { }, a value with a comma needs quotes, and a colon needs a space after it"
                : Words.suggestion(written, keys);
        return member.key().error("Unknown key '" + Names.shorten(written, 60) + "' in " + what + ". " + hint);
    }

    /** The value of a key. A key that is written with nothing after it is an error, since something was forgotten. */
    public Optional<Node> find(String key) {
        Node.Member member = members.get(key);
        if (member != null
                && member.value() instanceof Node.Scalar scalar
                && scalar.plain()
                && scalar.value().isEmpty()) {
            throw member.key().error("'" + key + "' has no value");
        }
        return Optional.ofNullable(member).map(Node.Member::value);
    }

    /** The value of a key, as a parser reads it. */
    public <T> Optional<T> find(String key, Function<String, T> parser) {
        return find(key).map(value -> value.as(parser));
    }

    /** The value of a key that must be there. */
    public Node require(String key) {
        return find(key).orElseThrow(() -> node.error("'" + key + "' is missing from " + what));
    }

    /** The value of a key that may be left out or left empty, as a list, a map or a description may. */
    public Node orEmpty(String key) {
        Node.Member member = members.get(key);
        return member == null ? new Node.Scalar(node.line(), "", true) : member.value();
    }

    /** Whether the key is written. */
    public boolean has(String key) {
        return members.containsKey(key);
    }

    /** The one of these keys that is written. */
    public String oneOf(List<String> keys) {
        List<String> given = members.keySet().stream().filter(keys::contains).toList();
        if (given.isEmpty()) {
            throw node.error("Give " + what + " one of: " + String.join(", ", keys));
        }
        if (given.size() > 1) {
            throw orEmpty(given.get(1))
                    .error("Give " + what + " '" + given.get(0) + "' or '" + given.get(1) + "', not both");
        }
        return given.get(0);
    }
}

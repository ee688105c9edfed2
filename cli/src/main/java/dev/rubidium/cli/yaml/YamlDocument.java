package dev.rubidium.cli.yaml;

import dev.rubidium.domain.internal.value.Names;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds {@link Node}s from the parser's events, where depth and aliases can be bounded before they cost anything. */
public final class YamlDocument {
    /** The largest file. */
    public static final int MAX_BYTES = 8 << 20;

    private static final int MAX_DEPTH = 48;
    private static final long MAX_EXPANDED_SIZE = 32 << 20;
    private static final int SIZE_OF_NODE = 16;
    private static final String QUOTE_HINT =
            "Text that starts with * or @, or holds ': ', needs quotes, as cron expressions do";

    /** What pasting from a web page leaves as indentation, after a colon or dash, or at the end of a value. */
    private static final Pattern STRAY_SPACE = Pattern.compile("(^-?|:)[\\p{Zs}&&[^ ]]|[\\p{Zs}&&[^ ]]$");

    private record Anchored(Node node, long size) {}

    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long expandedSize;

    private YamlDocument(byte[] content) {
        // One buffer for the whole file: the parser copies its window at each refill, which a long value makes
        // quadratic.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(content.length + 1)
                .build();
        events = new Parse(settings)
                .parseInputStream(new ByteArrayInputStream(content))
                .iterator();
    }

    /** The one document in a file's content. Throws an {@link InvalidFileException} for anything else. */
    public static Node parse(byte[] content) {
        if (content.length > MAX_BYTES) {
            throw new InvalidFileException(0, "The file is larger than " + (MAX_BYTES >> 20) + " MB");
        }
        try {
            return new YamlDocument(content).onlyDocument();
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(e);
        } catch (ReaderException e) {
            throw new InvalidFileException(
                    0,
                    "Character %d is U+%04X, which YAML does not allow"
                            .formatted(e.getPosition() + 1, e.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new InvalidFileException(
                    0,
                    e.getCause() instanceof CharacterCodingException
                            ? "The file is not UTF-8 text; save it as UTF-8"
                            : "This is not valid YAML: " + e.getMessage());
        }
    }

    private static InvalidFileException syntaxError(MarkedYamlEngineException error) {
        int line = lineOf(error.getProblemMark());
        int opened = lineOf(error.getContextMark());
        String context = opened > 0 && opened != line ? " (" + error.getContext() + " from line " + opened + ")" : "";
        String problem = Names.shorten(String.valueOf(error.getProblem()).strip(), 200);
        boolean quotesHelp = problem.contains("'@'")
                || problem.contains("mapping values")
                || String.valueOf(error.getContext()).contains("alias");
        return new InvalidFileException(
                line, "This is not valid YAML: " + problem + context + (quotesHelp ? ". " + QUOTE_HINT : ""));
    }

    private Node onlyDocument() {
        Node document = null;
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent start) {
                Node next = node(start, 1);
                if (next.isNull()) {
                    continue;
                }
                if (document != null) {
                    throw next.error("A second YAML document starts here; put everything in one");
                }
                document = next;
            }
        }
        if (document == null) {
            throw new InvalidFileException(1, "The file is empty");
        }
        return document;
    }

    private Node node(NodeEvent event, int depth) {
        int line = lineOf(event.getStartMark());
        if (depth > MAX_DEPTH) {
            throw new InvalidFileException(line, "The file is nested more than " + MAX_DEPTH + " levels deep");
        }
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias().getValue(), line);
        }
        long sizeBefore = expandedSize;
        grow(SIZE_OF_NODE, line);
        Node node = event instanceof ScalarEvent scalar
                ? scalar(scalar, line)
                : collection((CollectionStartEvent) event, line, depth);
        event.getAnchor()
                .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(node, expandedSize - sizeBefore)));
        return node;
    }

    private Node aliased(String name, int line) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new InvalidFileException(
                    line, "The alias *" + Names.shorten(name, 60) + " has no complete anchor before it. " + QUOTE_HINT);
        }
        grow(anchored.size(), line);
        return anchored.node();
    }

    private Node scalar(ScalarEvent event, int line) {
        refuseTag(event.getTag().filter(tag -> !tag.equals("tag:yaml.org,2002:str")), line);
        if (event.isPlain() && STRAY_SPACE.matcher(event.getValue()).find()) {
            throw new InvalidFileException(
                    line,
                    "This line has a no-break or other unusual space, which YAML reads as text; type a plain one");
        }
        grow(event.getValue().length(), line);
        return new Node.Scalar(
                line, event.getValue(), event.isPlain() && event.getTag().isEmpty());
    }

    private Node collection(CollectionStartEvent start, int line, int depth) {
        refuseTag(start.getTag(), line);
        List<Node> children = new ArrayList<>();
        while (events.next() instanceof NodeEvent child) {
            children.add(node(child, depth + 1));
        }
        return start.getEventId() == Event.ID.SequenceStart
                ? new Node.Sequence(line, children)
                : mapping(children, line);
    }

    private static Node mapping(List<Node> keysAndValues, int line) {
        Map<String, Node.Member> members = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            if (!(keysAndValues.get(i) instanceof Node.Scalar key)) {
                throw keysAndValues.get(i).error("A key must be text, not a list or a map");
            }
            Node.Member earlier = members.put(key.value(), new Node.Member(key, keysAndValues.get(i + 1)));
            if (earlier != null) {
                throw Fields.repeated(key, earlier.key());
            }
        }
        Node.Member merge = members.get("<<");
        if (merge != null && merge.key().plain()) {
            members.remove("<<");
            for (Node source : merge.value().items()) {
                source.members()
                        .forEach(member -> members.putIfAbsent(member.key().value(), member));
            }
        }
        return new Node.Mapping(line, List.copyOf(members.values()));
    }

    private static void refuseTag(Optional<String> tag, int line) {
        if (tag.isPresent()) {
            throw new InvalidFileException(
                    line,
                    "The tag " + Names.shorten(tag.get(), 60)
                            + " is not supported. Text that starts with ! needs quotes");
        }
    }

    private void grow(long size, int line) {
        expandedSize += size;
        if (expandedSize > MAX_EXPANDED_SIZE) {
            throw new InvalidFileException(
                    line, "With its aliases expanded, the file is larger than " + (MAX_EXPANDED_SIZE >> 20) + " MB");
        }
    }

    private static int lineOf(Optional<Mark> mark) {
        return mark.map(place -> place.getLine() + 1).orElse(0);
    }
}

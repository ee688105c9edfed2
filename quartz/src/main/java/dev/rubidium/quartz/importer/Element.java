package dev.rubidium.quartz.importer;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/** One element of an XML document, known by its local name in lower case. Its errors name its line. */
final class Element {
    private static final int MAX_DEPTH = 20;

    private final String name;
    private final int line;
    private final List<Element> children = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    private Element(String name, int line) {
        this.name = name;
        this.line = line;
    }

    /** The root element. A document type is refused, and with it every entity and every outside resource. */
    static Element parse(byte[] content) {
        Tree tree = new Tree();
        try {
            SAXParserFactory parsers = SAXParserFactory.newDefaultNSInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(new ByteArrayInputStream(content), tree);
        } catch (SAXParseException e) {
            String reason = String.valueOf(e.getMessage());
            throw new IllegalArgumentException(
                    "line " + e.getLineNumber() + ": "
                            + (reason.contains("DOCTYPE")
                                    ? "A DOCTYPE is not allowed, since its entities could read other files. Remove it"
                                    : reason),
                    e);
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new IllegalArgumentException("It cannot be read as XML: " + e.getMessage(), e);
        }
        return tree.document.children.get(0);
    }

    String name() {
        return name;
    }

    List<Element> children() {
        return children;
    }

    /** Refuses what would otherwise be passed over in silence. */
    Element allowing(List<String> names) {
        for (Element child : children) {
            if (!names.contains(child.name)) {
                throw child.error("<" + name + "> cannot hold <" + child.name + ">, only " + String.join(", ", names));
            }
        }
        return this;
    }

    List<Element> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** A child's text without the space around it, which as in Quartz is absent if that leaves nothing. */
    <T> Optional<T> find(String childName, Function<String, T> parser) {
        List<Element> found = all(childName);
        if (found.size() > 1) {
            throw found.get(1).error("<" + name + "> has more than one <" + childName + ">");
        }
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Element child = found.get(0);
        if (!child.children.isEmpty()) {
            throw child.error("<" + childName + "> can hold only text");
        }
        try {
            return Optional.of(child.text.toString().trim())
                    .filter(value -> !value.isEmpty())
                    .map(parser);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw child.error("<" + childName + ">: " + e.getMessage());
        }
    }

    Optional<String> find(String childName) {
        return find(childName, value -> value);
    }

    <T> T require(String childName, Function<String, T> parser) {
        return find(childName, parser).orElseThrow(() -> error("<" + name + "> needs a <" + childName + ">"));
    }

    String require(String childName) {
        return require(childName, value -> value);
    }

    Malformed error(String problem) {
        return new Malformed("line " + line + ": " + problem);
    }

    /** A fault of the file, which Quartz would refuse too, as opposed to something that cannot be carried. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String message) {
            super(message);
        }
    }

    private static final class Tree extends DefaultHandler {
        private final Element document = new Element("", 0);
        private final Deque<Element> open = new ArrayDeque<>(List.of(document));
        private Locator place = new LocatorImpl();

        @Override
        public void setDocumentLocator(Locator locator) {
            place = locator;
        }

        @Override
        public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
                throws SAXException {
            if (open.size() > MAX_DEPTH) {
                throw new SAXParseException("Elements are nested more than " + MAX_DEPTH + " deep", place);
            }
            Element element = new Element(localName.toLowerCase(Locale.ROOT), place.getLineNumber());
            open.element().children.add(element);
            open.push(element);
        }

        @Override
        public void endElement(String uri, String localName, String qualifiedName) {
            open.pop();
        }

        @Override
        public void characters(char[] characters, int start, int length) {
            open.element().text.append(characters, start, length);
        }
    }
}

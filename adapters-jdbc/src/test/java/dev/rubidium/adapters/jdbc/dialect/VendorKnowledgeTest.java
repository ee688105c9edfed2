package dev.rubidium.adapters.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** It reads the sources, because most of what a vendor knows is in strings, which rules about classes cannot see. */
class VendorKnowledgeTest {
    private static final Path SOURCES = Path.of("src/main/java/dev/rubidium/adapters/jdbc");

    /** The dialects, the public list of them, and the file store, which is H2 and nothing else. */
    private static final Pattern EXEMPT = Pattern.compile("dialect/.*|Dialect\\.java|(connection/H2|file/).*");

    private static final Pattern COMMENTS = Pattern.compile("(?s)/\\*\\*.*?\\*/|(?m)^\\s*//[^\\n]*");

    private static final Pattern VENDOR_KNOWLEDGE = Pattern.compile(String.join(
            "|",
            "\\b(H2|MYSQL|MARIADB|MySql|MariaDb|InnoDb)\\b",
            "\"(h2|mysql|mariadb|MySQL|MariaDB|jdbc:\\w+:)\"",
            "import (org\\.h2|com\\.mysql|org\\.mariadb)",
            "getErrorCode\\(\\)\\s*[=!)]\\s*[={]|databaseId",
            "FORCE INDEX|USE INDEX|STRAIGHT_JOIN|MERGE INTO|FOR SHARE|SHARE MODE|GET_LOCK|SESSION_ID|@@|innodb_"));

    @Test
    void onlyTheDialectsKnowWhichDatabaseTheyHave() throws IOException {
        List<String> findings = new ArrayList<>();
        try (Stream<Path> walk = Files.walk(SOURCES)) {
            for (Path file : walk.filter(Files::isRegularFile).toList()) {
                String name = SOURCES.relativize(file).toString().replace('\\', '/');
                if (!EXEMPT.matcher(name).matches()) {
                    String code = COMMENTS.matcher(Files.readString(file)).replaceAll("");
                    VENDOR_KNOWLEDGE
                            .matcher(code)
                            .results()
                            .forEach(found -> findings.add(name + ": " + found.group()));
                }
            }
        }

        assertThat(findings).isEmpty();
    }
}

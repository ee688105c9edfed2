package dev.rubidium.adapters.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Speaks HTTP by hand, since the JDK's clients refuse to set Host. Each {@code with} gives a new client. */
record Client(int port, Map<String, String> headers) {
    record Answer(int status, String head, String body) {
        String header(String name) {
            return head.lines()
                    .filter(line -> line.regionMatches(true, 0, name + ": ", 0, name.length() + 2))
                    .map(line -> line.substring(name.length() + 2))
                    .findFirst()
                    .orElse(null);
        }

        /** What a reader sees, still escaped. */
        String text() {
            return body.replaceAll("<[^>]*>", "").replaceAll("\\s+", " ");
        }

        List<String> find(String regex) {
            return Pattern.compile(regex)
                    .matcher(body)
                    .results()
                    .map(match -> match.group(1).replace("&amp;", "&"))
                    .toList();
        }
    }

    static Client anonymous(Dashboard dashboard) {
        return new Client(dashboard.port(), Map.of("Host", "127.0.0.1:" + dashboard.port()));
    }

    static Client of(Dashboard dashboard) {
        return anonymous(dashboard).with("Authorization", "Bearer " + dashboard.token());
    }

    Client with(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Client(port, more);
    }

    Answer get(Object link) {
        return send("GET", link, "");
    }

    Answer post(Object link) {
        return send("POST", link, "");
    }

    List<String> jobsOnAllPages(String link) {
        Answer page = get(link);
        assertThat(page.status()).isEqualTo(200);
        List<String> jobs = new ArrayList<>(page.find("class=\"key\" href=\"(job\\?[^\"]*)"));
        page.find("rel=\"next\" href=\"([^\"]*)").forEach(next -> jobs.addAll(jobsOnAllPages(next)));
        return jobs;
    }

    Answer send(String method, Object link, String body) {
        StringBuilder request =
                new StringBuilder(method + " /" + link.toString().replaceFirst("^\\./", "") + " HTTP/1.1\r\n");
        headers.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
        request.append("Content-Length: " + body.length() + "\r\n\r\n" + body);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request.toString().getBytes(StandardCharsets.UTF_8));
            String[] parts =
                    new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.rubidium.adapters.web;

import dev.rubidium.adapters.web.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The scripts and styles. Only these resources of the class path are ever served. */
final class Assets {
    private static final String SCRIPT = "text/javascript; charset=utf-8";
    private static final String STYLE = "text/css; charset=utf-8";

    private final Map<String, Response> files = Map.of(
            "/assets/htmx.js", load("htmx/htmx.min.js", SCRIPT),
            "/assets/uplot.js", load("uplot/uPlot.iife.min.js", SCRIPT),
            "/assets/uplot.css", load("uplot/uPlot.min.css", STYLE),
            "/assets/dashboard.js", load("dashboard.js", SCRIPT),
            "/assets/charts.js", load("charts.js", SCRIPT),
            "/assets/dashboard.css", load("dashboard.css", STYLE),
            "/assets/icon.svg", load("icon.svg", "image/svg+xml"));

    Optional<Response> find(String path) {
        return Optional.ofNullable(files.get(path));
    }

    private static Response load(String resource, String type) {
        try (InputStream in = Assets.class.getResourceAsStream(resource)) {
            byte[] bytes = Objects.requireNonNull(in, resource + " is missing from the class path")
                    .readAllBytes();
            return Response.of(200, type, new String(bytes, StandardCharsets.UTF_8))
                    .with("Cache-Control", "max-age=300");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

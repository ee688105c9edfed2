package dev.rubidium.adapters.web.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The JDK's HTTP server, with bounded threads, queue and patience, and the headers that every answer carries. */
public final class Server implements AutoCloseable {
    /** More than pages can take, so that a probe finds one free while the store hangs. */
    static final int THREADS = PageLimit.ADMITTED + 8;

    private static final int QUEUE = 128;
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store",
            // On a kept connection, Nagle's algorithm holds each body back for 40 ms; only a JVM-wide flag stops that.
            "Connection",
            "close");

    private final HttpServer server;
    private final Function<Request, Response> site;
    private final Duration patience;
    private final ThreadPoolExecutor threads;
    private final ScheduledThreadPoolExecutor timer;

    @SuppressWarnings("ThreadLocalUsage") // The JDK passes nothing from its executor to its handler.
    private final ThreadLocal<ClientDeadline> deadline = new ThreadLocal<>();

    Server(InetSocketAddress address, Function<Request, Response> site, Duration patience) throws IOException {
        this.server = HttpServer.create(address, QUEUE);
        this.site = site;
        this.patience = patience;
        ThreadFactory factory = task -> {
            Thread thread = new Thread(task, "rubidium-dashboard");
            thread.setDaemon(true);
            return thread;
        };
        threads = new ThreadPoolExecutor(
                THREADS, THREADS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(QUEUE), factory);
        threads.allowCoreThreadTimeOut(true);
        timer = new ScheduledThreadPoolExecutor(1, factory);
        timer.setRemoveOnCancelPolicy(true);
        server.setExecutor(exchange -> threads.execute(() -> runWithDeadline(exchange)));
        server.createContext("/", this::handle);
        server.start();
    }

    /** Begins to listen. */
    public static Server start(InetSocketAddress address, Function<Request, Response> site) throws IOException {
        return new Server(address, site, Duration.ofSeconds(10));
    }

    /** The port that it listens on. */
    public int port() {
        return server.getAddress().getPort();
    }

    private void runWithDeadline(Runnable exchange) {
        if (threads.isShutdown()) {
            return;
        }
        deadline.set(new ClientDeadline(timer, patience));
        try {
            exchange.run();
        } finally {
            deadline.get().disarm();
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            send(exchange, answer(exchange));
        }
    }

    private Response answer(HttpExchange exchange) throws IOException {
        try {
            Request request = Request.from(exchange);
            deadline.get().disarm();
            try {
                return site.apply(request);
            } finally {
                deadline.set(new ClientDeadline(timer, patience));
            }
        } catch (Refusal refusal) {
            return refusal.asText();
        }
    }

    private static void send(HttpExchange exchange, Response response) throws IOException {
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        response.headers().forEach(exchange.getResponseHeaders()::set);
        if (response.body().isEmpty() || exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(response.status(), -1);
            return;
        }
        byte[] body = response.body().getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(response.status(), body.length);
        exchange.getResponseBody().write(body);
    }

    /** Closes every connection. A call to the scheduler that has begun runs to its end. */
    @Override
    public synchronized void close() {
        if (!threads.isShutdown()) {
            server.stop(0);
            threads.shutdown();
            timer.shutdownNow();
        }
    }
}

package dev.rubidium.testdb;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One client's connection through the proxy. It reads just enough of MySQL's protocol to tell statements apart. */
final class ProxiedConnection {
    private static final int HEADER_BYTES = 4;
    private static final byte COM_QUERY = 0x03;
    private static final byte COM_STMT_EXECUTE = 0x17;
    private static final int LONGEST_REMEMBERED_TRANSACTION = 1 << 22;

    private interface Pump {
        void run() throws IOException;
    }

    private final TcpProxy proxy;
    private final Socket client;
    private final Socket server = new Socket();
    private final StringBuilder transaction = new StringBuilder();
    private volatile boolean swallowed;
    private volatile boolean cutAtReply;

    ProxiedConnection(TcpProxy proxy, Socket client) {
        this.proxy = proxy;
        this.client = client;
    }

    static void inBackground(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    void connect(String host, int port) {
        pump("proxy-requests", () -> {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            server.connect(new InetSocketAddress(host, port));
            pump("proxy-replies", this::forwardReplies);
            forwardRequests();
        });
    }

    private void pump(String name, Pump pump) {
        inBackground(name, () -> {
            try {
                pump.run();
            } catch (IOException ended) {
                // Either end has gone, which the other learns below.
            } finally {
                if (!swallowed) {
                    cut();
                }
            }
        });
    }

    private void forwardRequests() throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
        byte[] header = new byte[HEADER_BYTES];
        while (true) {
            in.readFully(header);
            int length = (header[0] & 0xff) | (header[1] & 0xff) << 8 | (header[2] & 0xff) << 16;
            byte[] packet = Arrays.copyOf(header, HEADER_BYTES + length);
            in.readFully(packet, HEADER_BYTES, length);
            if (!swallowed) {
                proxy.sawPacket(this);
                boolean startsCommand = header[3] == 0 && length > 0;
                if (startsCommand) {
                    inspect(packet);
                }
                server.getOutputStream().write(packet);
            }
        }
    }

    private void inspect(byte[] packet) {
        if (packet[HEADER_BYTES] == COM_STMT_EXECUTE) {
            proxy.sawStatement("EXECUTE");
        } else if (packet[HEADER_BYTES] == COM_QUERY) {
            // Trimming drops the command byte and the two bytes with which MySQL 8 counts query attributes.
            String sql = new String(packet, HEADER_BYTES, packet.length - HEADER_BYTES, StandardCharsets.UTF_8).trim();
            proxy.sawStatement(sql);
            if (sql.equalsIgnoreCase("commit")) {
                proxy.sawCommit(this, transaction);
                transaction.setLength(0);
            } else if (sql.equalsIgnoreCase("rollback")) {
                transaction.setLength(0);
            } else if (transaction.length() < LONGEST_REMEMBERED_TRANSACTION) {
                transaction.append(sql).append('\n');
            }
        }
    }

    private void forwardReplies() throws IOException {
        InputStream in = server.getInputStream();
        if (proxy.announcedVersion() != null) {
            forwardGreeting(in, proxy.announcedVersion());
        }
        byte[] buffer = new byte[16 * 1024];
        for (int read = in.read(buffer); read >= 0 && !cutAtReply; read = in.read(buffer)) {
            if (!swallowed) {
                client.getOutputStream().write(buffer, 0, read);
            }
        }
    }

    /** A greeting is shorter than 256 bytes. It starts with one byte for the protocol, and the version up to a NUL. */
    private void forwardGreeting(InputStream in, String version) throws IOException {
        byte[] header = in.readNBytes(HEADER_BYTES);
        String greeting = new String(in.readNBytes(header[0] & 0xff), StandardCharsets.ISO_8859_1);
        String changed = greeting.charAt(0) + version + greeting.substring(greeting.indexOf('\0'));
        header[0] = (byte) changed.length();
        client.getOutputStream().write(header);
        client.getOutputStream().write(changed.getBytes(StandardCharsets.ISO_8859_1));
    }

    void swallow() {
        swallowed = true;
    }

    boolean isSwallowed() {
        return swallowed;
    }

    void cutAtReply() {
        cutAtReply = true;
    }

    void cut() {
        try (client;
                server) {
            proxy.ended(this);
        } catch (IOException alreadyBroken) {
            // Broken is what was asked for.
        }
    }
}

package dev.tidemark.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ServerSocketFactory;
import org.jspecify.annotations.Nullable;

/** A TCP proxy on loopback in front of a server: an address that can go silent, or move to another server. */
public final class Relay implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final ServerSocket listener;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicLong bytesUntilLoss = new AtomicLong(Long.MAX_VALUE);
    private volatile Server server;
    private volatile boolean silent;
    private volatile @Nullable Distance distance;

    public Relay(Server server) {
        this(server, ServerSocketFactory.getDefault());
    }

    /** New connections are then as slow as those between two regions. */
    public Relay across(Distance far) {
        distance = far;
        return this;
    }

    /** One that its clients reach over TLS, where it shows {@link SelfSigned#forLoopback}. */
    public static Relay withTls(Server server) {
        return new Relay(server, SelfSigned.loopbackContext().getServerSocketFactory());
    }

    private Relay(Server server, ServerSocketFactory sockets) {
        this.server = server;
        try {
            listener = sockets.createServerSocket(Ports.free(), 100, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(this::acceptAll);
    }

    /** The database's URL through this relay. */
    public String url(Database database) {
        return database.url().replace(":" + database.server().port() + "/", ":" + listener.getLocalPort() + "/");
    }

    /** The open connections pass nothing ever again, and neither end is told, as when a firewall forgets them. */
    public void loseConnections() {
        links.forEach(link -> link.lost = true);
    }

    /** Loses the connections in the middle of a transfer. */
    public void loseConnectionsAfter(long bytes) {
        bytesUntilLoss.set(bytes);
    }

    /** Loses the open connections, and each new one until {@link #endSilence}. */
    public void beginSilence() {
        silent = true;
        loseConnections();
    }

    public void endSilence() {
        silent = false;
    }

    /** Closes the open connections, and sends new ones to another server. */
    public void moveTo(Server other) {
        server = other;
        links.forEach(Link::close);
    }

    /** How many connections pass through now. */
    public long openConnections() {
        return links.stream().filter(link -> !link.lost).count();
    }

    @Override
    public void close() {
        closeQuietly(listener);
        links.forEach(Link::close);
    }

    private void acceptAll() {
        try {
            while (true) {
                Link link = new Link(listener.accept());
                links.add(link);
                if (silent) {
                    link.lost = true;
                } else {
                    inBackground(link::connect);
                }
            }
        } catch (IOException closed) {
            // The relay's work is over.
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }

    private static void closeQuietly(AutoCloseable socket) {
        try {
            socket.close();
        } catch (Exception alreadyBroken) {
            // There is nothing left to close.
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket upstream = new Socket();
        private volatile boolean lost;

        Link(Socket client) {
            this.client = client;
        }

        void connect() {
            try {
                upstream.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
                inBackground(() -> pass(upstream, client));
                pass(client, upstream);
            } catch (IOException serverDown) {
                close();
            }
        }

        /** A lost link is no longer read, so a sender's buffers fill up as they would on a dead network. */
        private void pass(Socket from, Socket to) {
            byte[] buffer = new byte[BUFFER_BYTES];
            try {
                to.setTcpNoDelay(true);
                Distance far = distance;
                InputStream in = far == null ? from.getInputStream() : far.delayed(from.getInputStream());
                for (int read = in.read(buffer); read >= 0 && !lost; read = in.read(buffer)) {
                    to.getOutputStream().write(buffer, 0, read);
                    if (bytesUntilLoss.addAndGet(-read) < 0) {
                        bytesUntilLoss.set(Long.MAX_VALUE);
                        loseConnections();
                    }
                }
            } catch (IOException oneEndLeft) {
                // The other end is told below.
            }
            if (!lost) {
                close();
            }
        }

        void close() {
            closeQuietly(client);
            closeQuietly(upstream);
            links.remove(this);
        }
    }
}

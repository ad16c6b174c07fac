package dev.tidemark.core.connection;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.protocol.StandardSocketFactory;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import javax.net.SocketFactory;

/**
 * Sockets that another thread can close while a write is stuck. Under TLS, the JDK otherwise waits for that write, and
 * so for the kernel to give up. The drivers make these factories by name.
 */
public final class ClosableSockets {
    private static final int LINGER_SECONDS = 1;

    private ClosableSockets() {}

    private static Socket lingering(Socket socket) {
        try {
            socket.setSoLinger(true, LINGER_SECONDS);
            return socket;
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Closing a TLS socket reads once more, which on a dead connection would take the whole timeout again. */
    private static final class ClosedByTimeout extends Socket {
        @Override
        public InputStream getInputStream() throws IOException {
            return new FilterInputStream(super.getInputStream()) {
                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                    try {
                        return super.read(buffer, offset, length);
                    } catch (SocketTimeoutException silent) {
                        close();
                        throw silent;
                    }
                }
            };
        }
    }

    /** For MySQL's driver. */
    public static class MySql extends StandardSocketFactory {
        @Override
        protected Socket createSocket(PropertySet properties) {
            return lingering(new ClosedByTimeout());
        }
    }

    /** For PostgreSQL's driver, which connects its sockets itself. */
    public static final class Postgres extends SocketFactory {
        @Override
        public Socket createSocket() {
            return lingering(new Socket());
        }

        @Override
        public Socket createSocket(String host, int port) throws IOException {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) throws IOException {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
            throw onlyUnconnected();
        }

        private static IOException onlyUnconnected() {
            return new SocketException("This factory makes only unconnected sockets");
        }
    }
}

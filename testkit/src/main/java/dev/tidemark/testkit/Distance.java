package dev.tidemark.testkit;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * What lies between two regions.
 *
 * @param bytesPerSecond the cap of each connection, in each direction
 */
public record Distance(Duration roundTrip, long bytesPerSecond) {
    private static final int PACKET_BYTES = 1 << 15;

    /** @param bytes none at the end of the stream */
    private record Packet(ByteBuffer bytes, long arrivesAt) {}

    /** For a reader whose buffer holds a whole packet. Packets travel side by side, so the delay does not lower the cap. */
    InputStream delayed(InputStream sent) {
        BlockingQueue<Packet> underWay = new LinkedBlockingQueue<>();
        Thread sender = new Thread(() -> send(sent, underWay), "distance");
        sender.setDaemon(true);
        sender.start();
        return new FilterInputStream(sent) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                try {
                    Packet packet = underWay.take();
                    sleepUntil(packet.arrivesAt());
                    int size = packet.bytes().remaining();
                    packet.bytes().get(buffer, offset, size);
                    return size == 0 ? -1 : size;
                } catch (InterruptedException interrupted) {
                    throw new InterruptedIOException();
                }
            }
        };
    }

    private void send(InputStream sent, BlockingQueue<Packet> underWay) {
        byte[] buffer = new byte[PACKET_BYTES];
        long freeAt = System.nanoTime();
        try {
            for (int read = sent.read(buffer); read >= 0; read = sent.read(buffer)) {
                freeAt = Math.max(freeAt, System.nanoTime()) + TimeUnit.SECONDS.toNanos(read) / bytesPerSecond;
                underWay.add(
                        new Packet(ByteBuffer.wrap(Arrays.copyOf(buffer, read)), freeAt + roundTrip.toNanos() / 2));
                // Reading a little ahead keeps the line full although sleeps overshoot.
                sleepUntil(freeAt - roundTrip.toNanos() / 2);
            }
        } catch (IOException | InterruptedException ended) {
            // The reader learns of it below.
        }
        underWay.add(new Packet(ByteBuffer.allocate(0), System.nanoTime()));
    }

    private static void sleepUntil(long nanoTime) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(nanoTime - System.nanoTime());
    }
}

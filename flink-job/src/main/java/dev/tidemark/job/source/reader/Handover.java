package dev.tidemark.job.source.reader;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The queue between the fetcher and the task. It is short, which bounds memory and slows the fetcher to the target. */
final class Handover {
    private final BlockingQueue<Fetched> queue = new ArrayBlockingQueue<>(2);
    private CompletableFuture<Void> available = new CompletableFuture<>();
    private final Queue<Fetched> notes = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Fetched failure;

    void put(Fetched fetched) {
        try {
            queue.put(fetched);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The reader is closed.");
        }
        wake();
    }

    /** Has the task's thread run this soon, in no order with the rows. It never waits. */
    void run(Runnable work) {
        notes.add(new Fetched.Receipt(work));
        wake();
    }

    /** Unlike {@link #put}, this never waits. */
    void fail(Throwable cause) {
        failure = new Fetched.Failure(cause);
        wake();
    }

    @Nullable
    Fetched poll() {
        Fetched failed = failure;
        return failed != null ? failed : notes.isEmpty() ? queue.poll() : notes.poll();
    }

    synchronized void wake() {
        available.complete(null);
    }

    synchronized CompletableFuture<Void> available() {
        if (!queue.isEmpty() || !notes.isEmpty() || failure != null) {
            return CompletableFuture.completedFuture(null);
        }
        if (available.isDone()) {
            available = new CompletableFuture<>();
        }
        return available;
    }
}

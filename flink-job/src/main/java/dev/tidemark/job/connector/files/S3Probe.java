package dev.tidemark.job.connector.files;

import dev.tidemark.core.folder.Folder;
import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.fault.FaultException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Finds out whether a cluster can use S3. Only its own processes have the plugin and the keys, so it runs in one. */
public final class S3Probe {
    static final String PLUGIN_MISSING = "S3_PLUGIN_MISSING";

    /** Below the time that Flink gives a request by default. */
    private static final Duration IN_A_REQUEST = Duration.ofSeconds(8);

    /** How far to look. */
    public enum Depth {
        PLUGIN,
        BUCKET
    }

    private S3Probe() {}

    /**
     * For a JobManager that is asked for this program's plan, and so runs no job. The plan's name is the answer.
     *
     * @param arguments a {@link Depth} and a URL
     */
    public static void main(String[] arguments) throws Exception {
        String answer = run(Depth.valueOf(arguments[0]), arguments[1], IN_A_REQUEST)
                .map(fault -> new FaultException(fault, null).getMessage())
                .orElse("usable");
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        flink.fromSequence(0, 0).sinkTo(new DiscardingSink<>());
        flink.executeAsync(answer);
    }

    public static Optional<Fault> run(Depth depth, String url, Duration patience) throws InterruptedException {
        Folder folder = Folder.of(url);
        // The plugin would retry for minutes.
        var look = new FutureTask<>(() -> look(depth, folder));
        Thread thread = new Thread(look, "tidemark-s3-probe");
        thread.setDaemon(true);
        thread.start();
        try {
            return look.get(patience.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException failed) {
            return Optional.of(FileFaults.inS3(folder, Objects.requireNonNullElse(failed.getCause(), failed)));
        } catch (TimeoutException silent) {
            return Optional.of(FileFaults.unreachable(folder, "no answer within " + patience.toSeconds() + " s"));
        } finally {
            look.cancel(true);
        }
    }

    public static boolean lacksPlugin(Fault fault) {
        return fault.code().equals(PLUGIN_MISSING);
    }

    private static Optional<Fault> look(Depth depth, Folder folder) throws IOException {
        FileSystem s3 = FileSystem.get(folder.uri());
        // Flink's other plugin for S3 cannot do this.
        s3.createRecoverableWriter();
        if (depth == Depth.BUCKET) {
            try {
                s3.getFileStatus(new Path(folder.resolve("tidemark-probe").uri()));
            } catch (FileNotFoundException expected) {
                // The bucket has answered.
            }
        }
        return Optional.empty();
    }
}

package dev.tidemark.job;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Takes one number from a source to a sink, so that the JVM loads what every job needs. */
public final class WarmUpJob {
    private WarmUpJob() {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        flink.fromSequence(1, 1).sinkTo(new DiscardingSink<>());
        flink.executeAsync("warm-up");
    }
}

package dev.tidemark.control.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;

class InProcessFlinkTest {
    @Test
    void listsOnlyTheJobsThatEndedLast() throws Exception {
        try (var cluster = new InProcessFlink(
                new MiniClusterConfiguration.Builder()
                        .setConfiguration(
                                Configuration.fromMap(Map.of("jobstore.max-capacity", "1", "rest.bind-port", "0")))
                        .setCommonBindAddress("127.0.0.1")
                        .build(),
                new LocalGauges())) {
            cluster.start();
            runToItsEnd(cluster);
            JobID last = runToItsEnd(cluster);

            await().dontCatchUncaughtExceptions()
                    .atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(cluster.listJobs().join())
                            .extracting(JobStatusMessage::getJobId)
                            .containsExactly(last));
        }
    }

    private static JobID runToItsEnd(MiniCluster cluster) throws Exception {
        var flink = new StreamExecutionEnvironment().setParallelism(1);
        flink.fromSequence(0, 0).sinkTo(new DiscardingSink<>());
        return cluster.executeJobBlocking(flink.getStreamGraph().getJobGraph()).getJobID();
    }
}

package dev.tidemark.control.cluster;

import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.jobgraph.JobVertexID;

/** Where the values of a cluster's gauges come from. */
interface GaugeSource {
    /** The reports of one vertex's tasks. Thread-safe. */
    interface OfVertex {
        /** By names that begin with the subtask's number and a dot, and end in the gauge's own. */
        Map<String, String> read();
    }

    OfVertex of(JobID job, JobVertexID vertex, int parallelism);

    /** Makes later readings fresh, where they come from a cache. */
    default void refill() {}
}

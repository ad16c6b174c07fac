package dev.tidemark.job.source.event;

import org.apache.flink.api.connector.source.SourceEvent;

/** From a reader: its sink has committed the rows of this checkpoint. From the enumerator: all sinks have. */
public record Committed(long checkpointId) implements SourceEvent {}

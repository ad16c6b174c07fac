package dev.tidemark.job.source.event;

import org.apache.flink.api.connector.source.SourceEvent;

/** Asks for the id of the newest checkpoint that has begun. The enumerator learns of one before any reader does. */
public record CheckpointAsked(long number) implements SourceEvent {}

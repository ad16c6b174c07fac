package dev.tidemark.core.reader;

/** How much of a row a comparison sees. */
public enum Depth {
    /** Enough to find rows that have come or gone. */
    KEYS,
    ROWS
}

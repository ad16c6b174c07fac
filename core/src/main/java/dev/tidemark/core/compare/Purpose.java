package dev.tidemark.core.compare;

import dev.tidemark.core.reader.Depth;

/**
 * What a pass is for.
 *
 * @param reported whether people read its counts, which must then be exact
 */
public record Purpose(Depth depth, boolean repair, boolean reported) {}

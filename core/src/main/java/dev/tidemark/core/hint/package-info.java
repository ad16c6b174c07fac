/** What a source's catalogue says of changes, which spares quiet tables their polls and comparisons. */
@NullMarked
package dev.tidemark.core.hint;

import org.jspecify.annotations.NullMarked;

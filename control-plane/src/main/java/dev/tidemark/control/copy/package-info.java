/** The service that the command {@code copy} runs inside its own process. */
@NullMarked
package dev.tidemark.control.copy;

import org.jspecify.annotations.NullMarked;

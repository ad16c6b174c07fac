/** Whether the store works, and which of the services that share it may act. */
@NullMarked
package dev.tidemark.control.store;

import org.jspecify.annotations.NullMarked;

/** Decides what is compared when, within a budget, and keeps what is known of each place in the target. */
@NullMarked
package dev.tidemark.core.mirror;

import org.jspecify.annotations.NullMarked;

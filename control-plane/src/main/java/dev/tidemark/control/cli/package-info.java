/** The command line. Every command speaks to a service through its API, and only {@code copy} loads Spring. */
@NullMarked
package dev.tidemark.control.cli;

import org.jspecify.annotations.NullMarked;

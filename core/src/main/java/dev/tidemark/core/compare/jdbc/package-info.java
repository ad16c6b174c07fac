/** Reads the tables of a comparison through JDBC. */
@NullMarked
package dev.tidemark.core.compare.jdbc;

import org.jspecify.annotations.NullMarked;

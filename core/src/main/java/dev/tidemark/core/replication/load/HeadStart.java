package dev.tidemark.core.replication.load;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a load begin before the survey has found all open transactions. One of those could commit an old offset behind the
 * load and before the survey comes to it, so the rows loaded meanwhile count only if the table has had no commit at all.
 */
public final class HeadStart {
    private final Supplier<@Nullable String> hint;
    private @Nullable String token;

    /**
     * To be made before the load reads more than its first page.
     *
     * @param hint reads the table's settled token anew
     */
    public HeadStart(Supplier<@Nullable String> hint) {
        this.hint = hint;
        this.token = hint.get();
    }

    /** For a load that began unwatched, as before a restart. */
    public static HeadStart lost() {
        return new HeadStart(() -> null);
    }

    /** Whether the table is known to have had no commit so far. */
    public boolean holds() {
        if (token != null && !token.equals(hint.get())) {
            token = null;
        }
        return token != null;
    }
}

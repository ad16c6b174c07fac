package dev.tidemark.control.store;

/** Ends work that began while this service held the {@link Lease}. */
public final class LeaseLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LeaseLost() {
        super("This service no longer holds the store's lease.");
    }
}

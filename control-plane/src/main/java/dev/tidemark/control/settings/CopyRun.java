package dev.tidemark.control.settings;

/** A bean only in a service that the command {@code copy} has started for itself. */
public final class CopyRun {
    private final boolean suspendsConstraints;
    private volatile boolean holdsJobsBack = true;

    public CopyRun(boolean suspendsConstraints) {
        this.suspendsConstraints = suspendsConstraints;
    }

    /** Whether the targets' foreign keys and second unique indexes are dropped while rows are written. */
    public boolean suspendsConstraints() {
        return suspendsConstraints;
    }

    /** Whether syncs and targets are still being prepared, so that no job may start. */
    public boolean holdsJobsBack() {
        return holdsJobsBack;
    }

    public void releaseJobs() {
        holdsJobsBack = false;
    }
}

package dev.tidemark.control.cluster;

import java.util.List;

/** All of a cluster's jobs at one moment. */
public record Listing(List<ListedJob> jobs) {
    public List<ListedJob> of(String syncId) {
        long owner = JobKey.ownerOf(syncId);
        return jobs.stream().filter(job -> job.key().owner() == owner).toList();
    }

    /** How many have not ended. */
    public long live() {
        return jobs.stream().filter(job -> !job.status().ended()).count();
    }
}

package dev.tidemark.control.sync;

import static java.util.stream.Collectors.toSet;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.Feed;
import dev.tidemark.core.target.kafka.Retention;
import dev.tidemark.core.target.kafka.TargetTopics;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** What happens when a request points a sync at topics that it has not written to. */
@Component
class TopicSetup {
    private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);

    private final Connections connections;

    TopicSetup(Connections connections) {
        this.connections = connections;
    }

    /**
     * Refuses topics that would lose rows, stores the sync, and creates the topics that are absent.
     *
     * @param before null for a new sync
     */
    StoredSync around(@Nullable Definition before, Planned planned, Supplier<StoredSync> store) {
        TargetDefinition target = planned.registration().chosen().target();
        Feed feed = target.feed();
        if (target.topic() == null || feed == null || (before != null && namesSameTopics(before.target(), target))) {
            return store.get();
        }
        requireRowsKept(target, planned.registration().warnings());
        StoredSync stored = store.get();
        // A consumer may come before the job. It would find no topic, or have the broker create one that is not
        // compacted.
        try (var topics = new TargetTopics(connections.endpoint(target.connection()), feed)) {
            topics.createIfAbsent(planned.plan().tables().stream()
                    .map(table -> table.target().table())
                    .collect(toSet()));
        } catch (KafkaException failure) {
            LOG.info("The topics of sync {} are left for its job to create: {}", stored.name(), failure.getMessage());
        }
        return stored;
    }

    static void requireRowsKept(TargetDefinition target, List<Warning> warnings) {
        for (Warning warning : warnings) {
            if (warning.code().equals(Retention.EXPIRES) && !Boolean.TRUE.equals(target.allowExpiry())) {
                throw new Refusal(
                        "target.topic",
                        warning.message(),
                        "Give the topic cleanup.policy=compact. If it is to hold only recent changes, set target.allowExpiry to true.");
            }
        }
    }

    private static boolean namesSameTopics(TargetDefinition one, TargetDefinition other) {
        return one.connection().equals(other.connection()) && Objects.equals(one.topic(), other.topic());
    }
}

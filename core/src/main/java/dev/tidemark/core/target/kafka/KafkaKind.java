package dev.tidemark.core.target.kafka;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Medium;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.plan.Feed;
import dev.tidemark.core.plan.SchemaChange;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.sent.KeySpelling;
import dev.tidemark.core.target.Target;
import dev.tidemark.core.target.TargetCheck;
import dev.tidemark.core.target.TargetKind;

/** Registers Kafka as a target. */
public final class KafkaKind implements TargetKind {
    @Override
    public Medium medium() {
        return Medium.KAFKA;
    }

    @Override
    public Target open(Endpoint endpoint, Feed feed) {
        return new Target() {
            @Override
            public TargetCheck check(TablePlan table) {
                try (Session session = session()) {
                    return session.check(table);
                }
            }

            @Override
            public void reshape(TablePlan table, SchemaChange change) {
                change.altered().stream()
                        .filter(altered ->
                                change.before().key().contains(altered.before().name()))
                        .forEach(KafkaKind::requireSameSpelling);
                change.renamed().stream()
                        .filter(renamed ->
                                change.before().key().contains(renamed.before().name()))
                        .forEach(KafkaKind::requireSameSpelling);
            }

            @Override
            public Session session() {
                return new KafkaSession(endpoint, feed);
            }
        };
    }

    private static void requireSameSpelling(SchemaChange.Altered key) {
        if (!KeySpelling.of(key.before()).equals(KeySpelling.of(key.after()))
                || (key.before().inSource().name().equals(key.after().inSource().name())
                        && !key.before().name().equals(key.after().name()))) {
            throw new Refusal(
                    "target.topic",
                    "The values of key column %s are spelled differently now, so every row would stand in the topic twice."
                            .formatted(key.after().name()),
                    "Undo the change, or rebuild the topic: %s.".formatted(TopicHistory.REBUILD));
        }
    }
}

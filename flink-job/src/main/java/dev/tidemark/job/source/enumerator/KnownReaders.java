package dev.tidemark.job.source.enumerator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.job.source.event.SyncEvent.ReaderState;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.job.source.split.SyncSplit;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;

/** What the enumerator knows of its readers. None of it is saved: a reader that starts says it again. */
final class KnownReaders {
    private final SplitEnumeratorContext<SyncSplit> context;
    private final NavigableSet<Integer> asking = new TreeSet<>();
    private final Map<Integer, TableName> loading = new HashMap<>();
    private final Map<Integer, ReaderState> states = new HashMap<>();
    private final Map<Integer, Long> committed = new HashMap<>();

    KnownReaders(SplitEnumeratorContext<SyncSplit> context) {
        this.context = context;
    }

    void asks(int subtask) {
        asking.add(subtask);
        loading.remove(subtask);
    }

    void says(int subtask, ReaderState state) {
        states.put(subtask, state);
    }

    /** Gives the newest checkpoint whose rows all readers have committed. */
    long committed(int subtask, long checkpointId) {
        committed.put(subtask, checkpointId);
        return committed.size() < context.currentParallelism() ? 0 : Collections.min(committed.values());
    }

    void failed(int subtask) {
        states.remove(subtask);
        asking.remove(subtask);
        loading.remove(subtask);
    }

    boolean anyAsks() {
        asking.retainAll(context.registeredReaders().keySet());
        return !asking.isEmpty();
    }

    /** To one that is asking. */
    void give(LoadSplit split) {
        int subtask = requireNonNull(asking.pollFirst());
        loading.put(subtask, split.table());
        context.assignSplit(split, subtask);
    }

    void endThoseAsking() {
        asking.forEach(context::signalNoMoreSplits);
        asking.clear();
    }

    void tellAll(SourceEvent event) {
        context.registeredReaders().keySet().forEach(subtask -> context.sendEventToSourceReader(subtask, event));
    }

    /** Flink would fail the whole job for an event to a reader that has just failed, and so hide that reader's error. */
    void tellIfRunning(int subtask, SourceEvent event) {
        if (context.registeredReaders().containsKey(subtask)) {
            context.sendEventToSourceReader(subtask, event);
        }
    }

    boolean allKnow(long planVersion) {
        // Flink unregisters a failed reader at once, but gives its splits back only as it restarts.
        states.keySet().retainAll(context.registeredReaders().keySet());
        return states.values().stream()
                        .filter(state -> state.planVersion() == planVersion)
                        .count()
                == context.currentParallelism();
    }

    Set<TableName> setAside() {
        return states.values().stream()
                .flatMap(state -> state.setAside().stream())
                .collect(toSet());
    }

    /** Apart from ranges that were set aside. A reader that has not asked since it started may have any. */
    boolean mayBeLoading(TableName table) {
        return asking.size() + loading.size() < context.currentParallelism() || loading.containsValue(table);
    }
}

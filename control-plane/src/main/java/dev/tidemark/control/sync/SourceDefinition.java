package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tidemark.core.discovery.TableSelection;
import dev.tidemark.core.plan.Mode;
import dev.tidemark.core.plan.OffsetChoice;
import dev.tidemark.core.plan.OffsetColumn.Kind;
import dev.tidemark.core.source.SelectionChoice;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a sync reads. */
@Schema(name = "Source")
record SourceDefinition(
        @Schema(example = "shop") @Nullable String connection,
        @Schema(example = "orders") @Nullable String table,

        @Schema(allowableValues = {"incremental", "compare", "once"})
        String mode,

        @Schema(example = "updated_at") @Nullable String offsetColumn,

        @Schema(allowableValues = {"seconds", "milliseconds"}) @Nullable
        String offsetUnit,

        @Schema(description = "Null for the server's.") @Nullable
        String timeZone,

        @Nullable List<String> key,
        @Schema(example = "earliest") String startFrom,
        @Schema(description = "Null for all.") @Nullable List<String> columns,

        @Schema(description = "Null for all rows.") @Nullable
        String where,

        @Nullable List<String> connections,
        @Nullable String databasePattern,
        @Nullable String tablePattern,

        @Schema(description = "Null in a sync of one table.") @Nullable
        String discoveryInterval,

        @Schema(description = "Null unless it is read in place of a table.") @Nullable
        String query,

        @Schema(description = "Null unless one topic is read.") @Nullable
        String topic,

        @Nullable String topicPattern,

        @Schema(description = "Null unless the definition gives a topic's columns.") @Nullable
        Map<String, String> columnTypes,

        @Nullable String versionField,
        @Nullable String deadLetterTopic,
        @Nullable List<String> excludeTables,

        @Schema(description = "Null unless it was set to true.") @Nullable
        Boolean includeViews,

        @Nullable List<String> excludeColumns,
        @Nullable Map<String, String> masks) {
    /** The mode until one has been chosen. */
    static final String UNCHOSEN = "";

    static final String SECONDS = "seconds";

    static SourceDefinition of(SyncRequest.Source source) {
        return TopicFields.namesTopics(source) ? TopicFields.read(source) : TableFields.read(source);
    }

    /**
     * For one table, with these choices.
     *
     * @param chosenKey empty for a table that is to stay without one
     */
    SourceDefinition ofOne(
            @Nullable String server,
            @Nullable String name,
            String chosenMode,
            @Nullable String chosenOffset,
            @Nullable List<String> chosenKey,
            String start) {
        return new SourceDefinition(
                server,
                name,
                chosenMode,
                chosenOffset,
                offsetUnit,
                timeZone,
                chosenKey,
                start,
                columns,
                where,
                null,
                null,
                null,
                null,
                query,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                excludeColumns,
                masks);
    }

    /** With its connections as they are spelled, and these choices. */
    SourceDefinition on(List<String> servers, @Nullable List<String> chosenKey) {
        return new SourceDefinition(
                connections == null ? servers.get(0) : null,
                table,
                planMode().name().toLowerCase(Locale.ROOT),
                offsetColumn,
                offsetUnit,
                timeZone,
                chosenKey,
                startFrom,
                columns,
                where,
                connections == null ? null : servers,
                databasePattern,
                tablePattern,
                discoveryInterval,
                query,
                topic,
                topicPattern,
                columnTypes,
                versionField,
                deadLetterTopic,
                excludeTables,
                includeViews,
                excludeColumns,
                masks);
    }

    boolean many() {
        return discoveryInterval != null && !readsTopics();
    }

    boolean readsTopics() {
        return topic != null || topicPattern != null;
    }

    List<String> connectionNames() {
        return connections == null ? List.of(requireNonNull(connection)) : connections;
    }

    String firstConnection() {
        return connectionNames().get(0);
    }

    /** @param named those that are selected even if they are views */
    TableSelection tableSelection(Collection<String> named) {
        return new TableSelection(
                databasePattern == null ? null : Pattern.compile(databasePattern),
                tablePattern == null ? null : Pattern.compile(tablePattern),
                table,
                requireNonNullElse(excludeTables, List.of()),
                includeViews != null
                        ? List.of(".*")
                        : named.stream()
                                .map(name -> "(?i)" + Pattern.quote(name))
                                .toList());
    }

    Mode planMode() {
        return mode.equals(UNCHOSEN) ? Mode.INCREMENTAL : Mode.valueOf(mode.toUpperCase(Locale.ROOT));
    }

    boolean namesOffset() {
        return offsetColumn != null || offsetUnit != null || timeZone != null;
    }

    OffsetChoice offsetChoice() {
        Kind epoch = SECONDS.equals(offsetUnit) ? Kind.EPOCH_SECONDS : Kind.EPOCH_MILLISECONDS;
        return new OffsetChoice(offsetColumn, offsetUnit == null ? null : epoch, timeZone);
    }

    SelectionChoice selectionChoice() {
        return new SelectionChoice(columns, where);
    }

    SyncRequest.Source toRequest() {
        return new SyncRequest.Source(
                connection,
                table,
                mode.equals(UNCHOSEN) ? null : mode,
                offsetColumn,
                offsetUnit,
                timeZone,
                asGiven(key),
                startFrom,
                asGiven(columns),
                where,
                asGiven(connections),
                databasePattern,
                tablePattern,
                discoveryInterval,
                query,
                topic,
                topicPattern,
                asGiven(columnTypes),
                versionField,
                deadLetterTopic,
                asGiven(excludeTables),
                includeViews,
                asGiven(excludeColumns),
                asGiven(masks));
    }

    private static @Nullable List<@Nullable String> asGiven(@Nullable List<String> names) {
        return names == null ? null : new ArrayList<>(names);
    }

    static @Nullable Map<String, @Nullable String> asGiven(@Nullable Map<String, String> byName) {
        return byName == null ? null : new LinkedHashMap<>(byName);
    }
}

package dev.tidemark.core.sink;

import static java.util.stream.Collectors.toSet;

import dev.tidemark.core.model.fault.Refusal;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A target table as found, and the rules that it must meet in any database.
 *
 * @param <T> how the dialect describes a column's type
 */
public record ExistingTable<T>(List<Field<T>> fields, List<UniqueIndex> uniqueIndexes) {
    /**
     * A column of the target.
     *
     * @param typeName as the database prints it
     * @param filled whether the database supplies a value when none is given
     * @param computed whether it takes no value from outside
     * @param serial whether each new row draws a new number for it
     */
    public record Field<T>(
            String name, T type, String typeName, boolean nullable, boolean filled, boolean computed, boolean serial) {

        boolean holdsTimes() {
            return typeName.matches("(?i)(\\w+\\()?(timestamp|datetime).*");
        }
    }

    /**
     * An index that rejects duplicates.
     *
     * @param plain whether it is on columns alone, covers all rows, and is checked at once
     */
    public record UniqueIndex(String name, Set<String> columns, boolean plain) {}

    /** A dialect's judgement of types. */
    public interface Types<T> {
        boolean holds(T target, Column source);

        boolean keepsKeysApart(T target, Column source);

        /** The type that a created table would have. */
        String wanted(Column source);
    }

    /** The field for each of the plan's columns, in order. Throws a {@link Refusal} if a rule is broken. */
    public List<Field<T>> match(TablePlan table, Types<T> types) {
        List<Field<T>> matched = new ArrayList<>();
        Set<String> key = new LinkedHashSet<>();
        for (Column column : table.columns()) {
            Field<T> field = fieldFor(table, column, types);
            if (matched.contains(field)) {
                throw refusal(table, "has one column, %s, for two of the source's".formatted(field.name()), "Add one.");
            }
            checkField(table, column, field, types);
            matched.add(field);
        }
        table.keyPlaces().forEach(place -> key.add(matched.get(place).name()));
        Set<String> drawn = new HashSet<>();
        for (Field<T> field : fields) {
            if (matched.contains(field) || field.name().equals(table.target().syncedAtColumn())) {
                continue;
            }
            if (!field.nullable() && !field.filled()) {
                throw refusal(
                        table,
                        "has an extra column %s that is NOT NULL and has no default".formatted(field.name()),
                        "Give the column a default, or let it be NULL.");
            }
            if (field.serial()) {
                drawn.add(field.name());
            }
        }
        checkIndexes(table, key, drawn);
        checkDeletedAt(table);
        checkSyncedAt(table);
        return matched;
    }

    /** With each column as the MySQL type that carries its values. For a target that compares text by its bytes. */
    public ExistingTable<Column> carried(Function<T, String> declaration) {
        return new ExistingTable<>(
                fields.stream()
                        .map(field -> new Field<>(
                                field.name,
                                new Column(
                                        field.name,
                                        declaration.apply(field.type),
                                        "utf8mb4",
                                        "utf8mb4_bin",
                                        field.nullable,
                                        false,
                                        false),
                                field.typeName,
                                field.nullable,
                                field.filled,
                                field.computed,
                                field.serial))
                        .toList(),
                uniqueIndexes);
    }

    /** The unique indexes for which {@link #match} would refuse the table. */
    public List<UniqueIndex> clashingIndexes(TablePlan table) {
        Set<String> drawn = fields.stream()
                .filter(field -> field.serial()
                        && table.columns().stream().map(Column::name).noneMatch(field.name()::equalsIgnoreCase))
                .map(Field::name)
                .collect(toSet());
        Set<String> key = fields.stream()
                .map(Field::name)
                .filter(name -> table.key().stream().anyMatch(name::equalsIgnoreCase))
                .collect(toSet());
        return uniqueIndexes.stream()
                .filter(index -> canClash(index, key, drawn))
                .toList();
    }

    /** As it will be once its {@link #clashingIndexes} are dropped. */
    public ExistingTable<T> withoutClashingIndexes(TablePlan table) {
        List<UniqueIndex> kept = new ArrayList<>(uniqueIndexes);
        kept.removeAll(clashingIndexes(table));
        return new ExistingTable<>(fields, kept);
    }

    /** An index that holds the whole key, or a number that the target draws itself, can never see two rows clash. */
    private static boolean canClash(UniqueIndex index, Set<String> key, Set<String> drawn) {
        return (key.isEmpty() || !index.columns().containsAll(key)) && Collections.disjoint(index.columns(), drawn);
    }

    private Field<T> fieldFor(TablePlan table, Column column, Types<T> types) {
        List<Field<T>> alike = fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(column.name()))
                .toList();
        return alike.stream()
                .filter(field -> alike.size() == 1 || field.name().equals(column.name()))
                .findFirst()
                .orElseThrow(() -> refusal(
                        table,
                        "has no column " + column.name(),
                        "Add it with the type %s.".formatted(types.wanted(column))));
    }

    private static <T> void checkField(TablePlan table, Column column, Field<T> field, Types<T> types) {
        boolean inKey = table.key().contains(column.name());
        String change = "Change the column to %s.".formatted(types.wanted(column));
        if (field.computed()) {
            throw refusal(table, "generates column %s itself".formatted(field.name()), "Make it an ordinary column.");
        }
        if (!types.holds(field.type(), column)) {
            throw refusal(
                    table,
                    "has column %s as %s, which cannot hold every value of the source's %s"
                            .formatted(field.name(), field.typeName(), column.declaration()),
                    change);
        }
        if (inKey && !types.keepsKeysApart(field.type(), column)) {
            throw refusal(
                    table,
                    "has key column %s as %s, whose collation may equate values that the source keeps apart"
                            .formatted(field.name(), field.typeName()),
                    change);
        }
        if (!inKey && column.nullable() && !field.nullable()) {
            throw refusal(
                    table,
                    "has column %s as NOT NULL, but the source's can be NULL".formatted(field.name()),
                    "Let the column be NULL.");
        }
    }

    private void checkIndexes(TablePlan table, Set<String> key, Set<String> drawn) {
        if (!key.isEmpty()
                && uniqueIndexes.stream()
                        .noneMatch(index -> index.plain() && index.columns().equals(key))) {
            String columns = String.join(", ", key);
            throw refusal(
                    table,
                    "has no primary key or unique index on exactly the key (%s)".formatted(columns),
                    "Add PRIMARY KEY (%s).".formatted(columns));
        }
        for (UniqueIndex index : uniqueIndexes) {
            if (canClash(index, key, drawn)) {
                String problem = key.isEmpty()
                        ? "has the key or unique index %s, but its rows are copied without a key, as when a key column is masked"
                        : "has a second unique index, %s, on which two rows can clash while a value moves between them";
                throw refusal(table, problem.formatted(index.name()), "Drop the index, or make it an ordinary one.");
            }
        }
    }

    private void checkDeletedAt(TablePlan table) {
        String name = table.target().deletedAtColumn();
        if (name != null
                && fields.stream()
                        .noneMatch(field -> field.name().equals(name)
                                && field.nullable()
                                && !field.filled()
                                && field.holdsTimes())) {
            throw refusal(
                    table,
                    "has no column %s to mark deletes in".formatted(name),
                    "Add it as a timestamp that may be NULL and has no default.");
        }
    }

    private void checkSyncedAt(TablePlan table) {
        String name = table.target().syncedAtColumn();
        if (name != null
                && fields.stream()
                        .noneMatch(field -> field.name().equals(name) && !field.computed() && field.holdsTimes())) {
            throw refusal(table, "has no column %s for the time of writing".formatted(name), "Add it as a timestamp.");
        }
    }

    public static Refusal refusal(TablePlan table, String problem, String mend) {
        return new Refusal(
                "target.table",
                "Target table %s %s.".formatted(table.target(), problem),
                mend + " Or name a table that does not exist, and Tidemark creates it.");
    }
}

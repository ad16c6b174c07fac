package dev.tidemark.core.mirror;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives tasks their turns. The one that has been served least comes next, so a large table does not starve small ones,
 * nor do many small ones starve it.
 */
final class Scheduler {
    /** A longer step is paid for in parts, between the other tasks' turns. */
    private static final Duration LARGEST_PAYMENT = Duration.ofMillis(200);

    /** So that work at full speed, whose steps are long, leaves the rest its budget. */
    private static final Duration LONGEST_ROUND = Duration.ofMillis(500);

    /** No turn is free, so that a task that costs nothing cannot keep the others waiting. */
    private static final Duration LEAST_COST = Duration.ofMillis(1);

    private final Budgets budgets;
    private final InstantSource time;
    private double level;

    Scheduler(Budgets budgets, InstantSource time) {
        this.budgets = budgets;
        this.time = time;
    }

    /** Takes the steps that are due now. Gives when the next one is, as far as that can be told. */
    Instant round(List<Task> tasks) {
        Optional<Task> hurried = next(due(tasks, Task.Need.AT_FULL_SPEED));
        hurried.ifPresent(task -> serve(task, task.step(true)));

        Instant end = time.instant().plus(LONGEST_ROUND);
        while (time.instant().isBefore(end)) {
            Map<Budget, Instant> freeAt = new HashMap<>();
            Instant now = time.instant();
            Optional<Task> paced = next(due(tasks, Task.Need.WITHIN_BUDGET)
                    .filter(task -> !freeAt.computeIfAbsent(task.budget(budgets), Budget::freeAt)
                            .isAfter(now)));
            if (paced.isEmpty()) {
                return hurried.isPresent()
                        ? now
                        : freeAt.values().stream().min(Instant::compareTo).orElse(Instant.MAX);
            }
            takePacedTurn(paced.get());
        }
        return end;
    }

    private Stream<Task> due(List<Task> tasks, Task.Need need) {
        Instant now = time.instant();
        return tasks.stream().filter(task -> needOf(task, now) == need);
    }

    private static Task.Need needOf(Task task, Instant now) {
        Task.Need own = task.waitsToRetry(now) ? Task.Need.NONE : task.need(now);
        return own == Task.Need.NONE && !task.owed.isZero() ? Task.Need.WITHIN_BUDGET : own;
    }

    private Optional<Task> next(Stream<Task> due) {
        return due.min(Comparator.comparingDouble(task -> task.served));
    }

    private void takePacedTurn(Task task) {
        Budget budget = task.budget(budgets);
        if (task.owed.isZero()) {
            task.owed = task.step(false).plus(LEAST_COST);
        }
        Duration paid = task.owed.compareTo(LARGEST_PAYMENT) > 0 ? LARGEST_PAYMENT : task.owed;
        task.owed = task.owed.minus(paid);
        budget.charge(paid);
        serve(task, paid);
    }

    /** A task that was idle has no claim to the turns that it missed. */
    private void serve(Task task, Duration cost) {
        level = Math.max(level, task.served);
        task.served = level + cost.plus(LEAST_COST).toNanos() / task.weight();
    }
}

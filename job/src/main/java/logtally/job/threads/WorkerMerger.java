package logtally.job.threads;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Parallel;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.MergedLines;
import logtally.core.table.TallyTable;
import logtally.job.Plan;
import logtally.job.Resources;
import logtally.reducer.CombinedLines;
import logtally.reducer.Ranker;
import logtally.reducer.Reducer;
import logtally.reducer.SetMerger;
import logtally.reducer.SetPartitions;
import logtally.reducer.TableMerger;
import logtally.reducer.sort.RunFile;

/** The reduce side of the threads engine: from the workers' tables and runs to one sorted part for each thread. */
final class WorkerMerger {
    private final Plan plan;
    private final List<Worker> workers;
    private final Resources resources;
    private final List<Closeable> scratch;
    private final LineCursor[] parts;

    /** Whatever must stay open until the parts have been read is added to {@code scratch}. */
    WorkerMerger(Plan plan, List<Worker> workers, Resources resources, List<Closeable> scratch) {
        this.plan = plan;
        this.workers = workers;
        this.resources = resources;
        this.scratch = scratch;
        parts = new LineCursor[workers.size()];
    }

    List<LineCursor> parts() {
        if (workers.get(0).setPartitions != null) {
            mergeSets();
        } else if (needsOrder()) {
            mergeSorted();
        } else {
            mergeByHash();
        }
        return List.of(parts);
    }

    long error() {
        long error = 0;
        for (Worker worker : workers) {
            error += worker.heavyHitters == null ? 0 : worker.heavyHitters.error();
        }
        return error;
    }

    /** Sorting costs more than hashing, so it is left out unless runs, members or the goal call for it. */
    private boolean needsOrder() {
        boolean needed = plan.goal == Plan.Goal.TALLIES;
        for (Worker worker : workers) {
            needed |= worker.hasSpilled();
        }
        for (Query query : plan.queries) {
            for (Measure measure : query.measures) {
                needed |= measure.kind.input.hasMembers();
            }
        }
        return needed;
    }

    private void mergeSets() {
        List<SetPartitions> threads = new ArrayList<>();
        for (Worker worker : workers) {
            threads.add(requireNonNull(worker.setPartitions));
        }
        Parallel.forEach(
                threads.size(), threads.size(), thread -> threads.get(thread).drainTable());
        long share = Math.min(resources.memory, Runtime.getRuntime().maxMemory() / 2) / 2 / parts.length;
        Parallel.forEach(parts.length, parts.length, part -> {
            Ranker ranker = new Ranker(share, resources.tempDir);
            scratch.add(ranker);
            new SetMerger(plan.queries.get(0), threads, share).merge(part, parts.length, ranker);
            parts[part] = ranker.sorted();
        });
    }

    private void mergeByHash() {
        Parallel.forEach(parts.length, parts.length, part -> {
            Ranker ranker = newRanker();
            for (int query = 0; query < plan.queries.size(); query++) {
                List<TallyTable> tables = new ArrayList<>();
                for (Worker worker : workers) {
                    tables.add(worker.mapper.tables().get(query));
                }
                new TableMerger(tables, ranker).merge(part, parts.length);
            }
            addDroppedLines(workers.get(part), ranker);
            parts[part] = ranker.sorted();
        });
    }

    private void addDroppedLines(Worker worker, Ranker ranker) {
        if (worker.heavyHitters != null) {
            Query query = plan.queries.get(0);
            worker.heavyHitters.linesDropped.forEach(
                    (day, lines) -> ranker.addLines(0, query, query.period.label(day), lines[0]));
        }
    }

    private void mergeSorted() {
        Map<Integer, List<LineCursor>> held = new ConcurrentHashMap<>();
        Parallel.forEach(
                workers.size(), workers.size(), i -> held.put(i, workers.get(i).sortTables()));
        Parallel.forEach(parts.length, parts.length, part -> {
            List<LineCursor> cursors = new ArrayList<>();
            held.values().forEach(ofWorker -> cursors.add(ofWorker.get(part)));
            List<RunFile.Run> runs = new ArrayList<>();
            workers.forEach(worker -> runs.addAll(worker.runs.get(part)));
            if (!runs.isEmpty()) {
                cursors.add(workers.get(part).scratch.merge(runs));
            }
            parts[part] = reduce(MergedLines.of(cursors));
        });
    }

    private LineCursor reduce(LineCursor sorted) throws IOException {
        if (plan.goal == Plan.Goal.TALLIES) {
            return new CombinedLines(sorted);
        }
        Ranker ranker = newRanker();
        Reducer.reduce(plan.queries, sorted, workers.get(0).keyOrder, ranker, ranker::pass);
        return ranker.sorted();
    }

    /** Rankers get the memory that the tables leave, and at least an eighth. */
    private Ranker newRanker() {
        long left = resources.memory;
        for (Worker worker : workers) {
            left -= worker.mapper.retainedBytes();
        }
        // --approx promises to need no disk. Its rows are at most the keys that the tables hold.
        long share = workers.get(0).heavyHitters != null
                ? Long.MAX_VALUE
                : Math.max(left, resources.memory / 8) / parts.length;
        Ranker ranker = new Ranker(share, resources.tempDir);
        scratch.add(ranker);
        return ranker;
    }
}

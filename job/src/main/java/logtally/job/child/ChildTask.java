package logtally.job.child;

import java.nio.BufferUnderflowException;
import java.util.List;
import java.util.SplittableRandom;
import logtally.core.Failure;
import logtally.core.Wire;
import logtally.core.bytes.Hash;
import logtally.core.input.Reading;
import logtally.core.query.Query;
import logtally.core.shuffle.KeyOrder;
import logtally.job.Plan;

/** All that a child needs to know, as one opaque value that no expansion of {@code ${...}} can change. */
public final class ChildTask {
    private static final String VERSION = "logtally plan 2";

    /** The job's plan without its slices, since the task sends each slice along with its blocks. */
    final Plan plan;

    /** The most that its tables may take, in bytes. Its heap may allow less. */
    final long memory;

    final int blockSize;
    final boolean debug;

    /** Into how many the keys of a period are dealt. */
    public int buckets = 1;

    /** About how much each map task reads. */
    public long textBytes;

    private long seed = new SplittableRandom().nextLong();

    public ChildTask(Plan plan, long memory, int blockSize, boolean debug) {
        this.plan = plan;
        this.memory = memory;
        this.blockSize = blockSize;
        this.debug = debug;
    }

    /** The same in all tasks of a job, so that they agree on each key's bucket and tag. */
    Hash hash() {
        return new Hash(seed);
    }

    /** Tags spare the mappers most of their sorting. Stored tallies, and the members of sets, must come in plain order. */
    KeyOrder keyOrder() {
        return plan.goal == Plan.Goal.RANKED && plan.queries.get(0).sets == null ? KeyOrder.TAGGED : KeyOrder.PLAIN;
    }

    public String encode() {
        Wire.Writer out = new Wire.Writer().text(VERSION).list(plan.queries, Query::write);
        plan.reading.write(out.text(plan.goal.name()));
        return out.number(memory)
                .number(blockSize)
                .flag(debug)
                .number(buckets)
                .number(textBytes)
                .number(seed)
                .toBase64();
    }

    static ChildTask decode(String encoded) {
        try {
            Wire.Reader in = Wire.Reader.ofBase64(encoded);
            if (!in.text().equals(VERSION)) {
                throw Failure.run("the job was planned by another version of logtally; use the same jar for both");
            }
            List<Query> queries = in.list(Query::read);
            Plan.Goal goal = Plan.Goal.valueOf(in.text());
            Plan plan = new Plan(queries, Reading.read(in), goal, List.of());
            ChildTask task = new ChildTask(plan, in.number(), in.integer(), in.flag());
            task.buckets = in.integer();
            task.textBytes = in.number();
            task.seed = in.number();
            return task;
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw Failure.run(
                    "the job's plan was cut or changed on its way; submit it as logtally --explain prints it");
        }
    }
}

package logtally.job.child;

import java.nio.BufferUnderflowException;
import logtally.core.Failure;
import logtally.core.Wire;
import logtally.job.Plan;

/** All that a child needs to know, as one opaque value that no expansion of {@code ${...}} can change. */
public final class ChildTask {
    /** Without its slices. */
    final Plan plan;

    /** The most that its tables may take, in bytes. Its heap may allow less. */
    final long memory;

    final int blockSize;
    final boolean debug;

    public ChildTask(Plan plan, long memory, int blockSize, boolean debug) {
        this.plan = plan;
        this.memory = memory;
        this.blockSize = blockSize;
        this.debug = debug;
    }

    public String encode() {
        return plan.write(new Wire.Writer())
                .number(memory)
                .number(blockSize)
                .flag(debug)
                .toBase64();
    }

    static ChildTask decode(String encoded) {
        try {
            Wire.Reader in = Wire.Reader.ofBase64(encoded);
            return new ChildTask(Plan.read(in), in.number(), in.integer(), in.flag());
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw Failure.run(
                    "the job's plan was cut or changed on its way; submit it as logtally --explain prints it");
        }
    }
}

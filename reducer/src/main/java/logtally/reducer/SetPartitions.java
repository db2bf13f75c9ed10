package logtally.reducer;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.table.SetMembers;
import logtally.reducer.sort.RunFile;

/**
 * One thread's set members, partitioned by hash and unsorted. Equal members only have to reach the same table, and
 * nearly all differ, so this takes half the time of sorted runs. Neither writing nor merging needs a table larger than
 * the cache.
 *
 * <p>A record is a set's number in two bytes, the member's length in four, and the member.
 */
public final class SetPartitions {
    /** The size of the table before the partitions, which merges members that repeat soon after each other. */
    public static final long TABLE_BYTES = 1 << 20;

    static final int HEADER_BYTES = Short.BYTES + Integer.BYTES;
    private static final int CHUNK_BYTES = 16 << 10;
    private static final int MIN_PARTITIONS = 64;
    private static final int MAX_PARTITIONS = 1024;

    final SetMembers sets;
    final Partition[] partitions;
    private final RunFile scratch;
    private long room;

    /** The records of one range of hashes, in chunks. */
    static final class Partition {
        final List<RunFile.Run> spilled = new ArrayList<>();
        final List<ByteBuilder> held = new ArrayList<>();
        ByteBuilder open = new ByteBuilder();
        long records;
        long bytes;
    }

    /** Takes up to half of {@code memory}, and leaves the rest to a {@link SetMerger}. */
    public SetPartitions(SetMembers sets, long memory, RunFile scratch) {
        this.sets = sets;
        this.scratch = scratch;
        partitions = new Partition[(int) Math.max(MIN_PARTITIONS, Math.min(MAX_PARTITIONS, memory / 4 / CHUNK_BYTES))];
        for (int i = 0; i < partitions.length; i++) {
            partitions[i] = new Partition();
        }
        room = memory / 2 - (long) partitions.length * CHUNK_BYTES;
    }

    /** Moves here what the table holds. */
    public void drainTable() {
        sets.drainTo(this::add);
    }

    private void add(long hash, int set, Span member) {
        Partition partition = partitions[(int) (((hash >>> Integer.SIZE) * partitions.length) >>> Integer.SIZE)];
        int size = HEADER_BYTES + member.length();
        if (partition.open.length() + size > CHUNK_BYTES) {
            endChunk(partition);
        }
        ByteBuilder open = partition.open;
        Bytes.putWord(open.reserve(size), open.length(), (long) member.length() << Short.SIZE | set);
        open.setLength(open.length() + HEADER_BYTES);
        open.append(member);
        partition.records++;
        partition.bytes += size;
    }

    private void endChunk(Partition partition) {
        int capacity = partition.open.bytes().length;
        if (capacity <= room) {
            room -= capacity;
            partition.held.add(partition.open);
            partition.open = new ByteBuilder(CHUNK_BYTES);
            return;
        }
        partition.spilled.add(scratch.write(partition.open));
        // A huge member must not leave every partition a huge buffer.
        partition.open = capacity > 2 * CHUNK_BYTES ? new ByteBuilder(CHUNK_BYTES) : partition.open.clear();
    }

    static int setOf(long header) {
        return (int) header & 0xFFFF;
    }

    static int lengthOf(long header) {
        return (int) (header >>> Short.SIZE);
    }
}

package logtally.reducer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.table.Entries;
import logtally.core.table.KeyTable;
import logtally.reducer.sort.RunFile;

/** Counts the members of all threads' {@link SetPartitions}, a partition at a time. Several threads may each take a share. */
public final class SetMerger {
    /** What a member takes in a {@link KeyTable}, besides its own bytes. */
    private static final int BYTES_PER_MEMBER = 72;
    /** With less, a partition would be read over and over. */
    private static final long LEAST_MEMORY = 1 << 20;

    private final List<SetPartitions> threads;
    private final long memory;
    private final SetCounts counts;
    /** For each thread, what its sets' numbers are here. */
    private final List<int[]> setNumbers = new ArrayList<>();

    /** Has a hash of its own. With the one that made the partitions, all members of a partition would collide. */
    private final KeyTable members = new KeyTable(Hash.random());

    private final Hash passHash = Hash.random();
    /** For each 64 members of the table and each set, a bit for each member. */
    private long[] bits = {};

    private final ByteBuilder chunk = new ByteBuilder();
    private final Span member = new Span();

    public SetMerger(Query query, List<SetPartitions> threads, long memory) {
        this.threads = threads;
        this.memory = Math.max(LEAST_MEMORY, Math.min(memory, Entries.MAX_BYTES));
        counts = new SetCounts(query);
        for (SetPartitions thread : threads) {
            int[] numbers = new int[thread.sets.names().size()];
            for (int set = 0; set < numbers.length; set++) {
                numbers[set] = counts.numberOf(Span.of(thread.sets.names().get(set)));
            }
            setNumbers.add(numbers);
        }
    }

    /** Gives the ranker the counts of one of {@code shares} equal parts of the members. */
    public void merge(int share, int shares, Ranker ranker) throws IOException {
        for (int partition = share; partition < threads.get(0).partitions.length; partition += shares) {
            int passes = passesFor(partition);
            for (int pass = 0; pass < passes; pass++) {
                for (int thread = 0; thread < threads.size(); thread++) {
                    read(threads.get(thread).partitions[partition], setNumbers.get(thread), pass, passes);
                }
                countPairs();
            }
        }
        counts.passTo(ranker);
    }

    /** A partition whose members might not fit in memory is read several times, each for some of them. */
    private int passesFor(int partition) {
        long needed = 0;
        for (SetPartitions thread : threads) {
            SetPartitions.Partition part = thread.partitions[partition];
            needed += part.bytes + part.records * (BYTES_PER_MEMBER + 2 * counts.size() / Byte.SIZE);
        }
        return (int) ((needed + memory - 1) / memory);
    }

    private void read(SetPartitions.Partition partition, int[] numbers, int pass, int passes) throws IOException {
        for (RunFile.Run spilled : partition.spilled) {
            spilled.readInto(chunk);
            addAll(chunk, numbers, pass, passes);
        }
        for (ByteBuilder held : partition.held) {
            addAll(held, numbers, pass, passes);
        }
        addAll(partition.open, numbers, pass, passes);
    }

    private void addAll(ByteBuilder records, int[] numbers, int pass, int passes) {
        byte[] bytes = records.bytes();
        for (int at = 0; at < records.length(); at = member.to) {
            long header = Bytes.word(bytes, at);
            int from = at + SetPartitions.HEADER_BYTES;
            member.set(bytes, from, from + SetPartitions.lengthOf(header));
            if (passes == 1 || Math.floorMod(passHash.of(0, bytes, from, member.to), passes) == pass) {
                add(numbers[SetPartitions.setOf(header)]);
            }
        }
    }

    /** A member's payload is its number from 1. */
    private void add(int set) {
        int address = members.entryOf(0, member);
        int number = (int) members.entries.payload(address) - 1;
        if (number < 0) {
            number = members.size() - 1;
            members.entries.setPayload(address, members.size());
        }
        int word = number / Long.SIZE * counts.size();
        if (word + counts.size() > bits.length) {
            bits = Arrays.copyOf(bits, 2 * (word + counts.size()));
        }
        bits[word + set] |= 1L << number;
    }

    private void countPairs() {
        int word = 0;
        for (int first = 0; first < members.size(); first += Long.SIZE) {
            for (int set = 0; set < counts.size(); set++) {
                counts.add(set, bits[word]);
                bits[word++] = 0;
            }
            counts.countPairs();
        }
        members.clear();
    }
}

package logtally.report.follow;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.core.input.Block;
import logtally.core.input.Checksums;
import logtally.core.input.Framing;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.kernel.Kernels;
import logtally.core.kernel.LineFeeds;
import logtally.formats.read.BlockReader;
import logtally.formats.read.SourceReader;
import logtally.parse.detect.Formats;
import logtally.parse.spi.RecordJoiner;
import logtally.report.identity.LogFile;
import logtally.report.identity.LogMatcher;
import logtally.report.identity.Portion;
import logtally.report.identity.ReplanException;
import logtally.report.state.Log;

/**
 * Reads the new lines of followed files for the counters.
 *
 * <p>What has been counted cannot be taken back, and a file is opened by a name that rotation may give to another at any
 * moment. So a plain file is read a piece at a time, and a piece is handed on only once the file is seen not to have
 * moved.
 */
final class PortionReader {
    private static final int BLOCKS_IN_A_PIECE = 64;
    /** Once a log is this long, its head has told all that it can. */
    private static final long SETTLED_HEAD_BYTES = 64 << 10;
    /** Some file systems keep a file's time in steps of this. */
    private static final long CLOCK_STEP_MILLIS = 2000;

    private final Follow follow;
    private final SourceReader reader;
    private final int pieceBytes;
    private final byte[] buffer = new byte[Block.DEFAULT_SIZE];
    private final LineFeeds lineFeeds = Kernels.current().newLineFeeds();
    private final Map<Log, Source> settledDialects = new HashMap<>();
    /** For a log whose last record may go on: how long the log was, and since when. */
    private final Map<Log, long[]> lastGrowth = new HashMap<>();

    PortionReader(Follow follow) {
        this.follow = follow;
        reader = follow.reader(InputStream.nullInputStream());
        pieceBytes = BLOCKS_IN_A_PIECE * Math.min(follow.resources.blockSize, follow.reading.maxLine + 1);
    }

    /** Returns whether nothing was left for later. Throws {@link ReplanException} for a file that moved or is unreadable. */
    boolean readAll(LogMatcher matcher) throws InterruptedException {
        List<Portion> portions = new ArrayList<>(matcher.unread);
        // The oldest first, so that a window moves as it would have.
        portions.sort(Comparator.comparingLong(portion -> portion.file.source.modifiedMillis));
        portions.forEach(matcher::postpone);
        follow.bytesBehind.set(
                portions.stream().mapToLong(PortionReader::storedBytes).sum());
        Map<Portion, Source> sources = new HashMap<>();
        for (Portion portion : portions) {
            guard(portion, () -> sources.put(portion, sniff(portion)));
        }
        follow.checkFields();
        boolean[] whole = {true};
        for (Portion portion : portions) {
            guard(
                    portion,
                    () -> whole[0] &=
                            !follow.isOverdue() && read(portion, requireNonNull(sources.get(portion)), matcher));
        }
        return whole[0];
    }

    private static void guard(Portion portion, Follow.Task step) throws InterruptedException {
        try {
            step.run();
        } catch (Failure failure) {
            portion.file.recordFault(failure);
        } catch (IOException e) {
            portion.file.recordFault(Failure.io("cannot read " + portion.file.source, e));
        }
        ReplanException.checkAll(List.of(portion.file));
    }

    private static long storedBytes(Portion portion) {
        return portion.to == Slice.END ? portion.file.source.size : portion.to - portion.from;
    }

    private boolean read(Portion portion, Source source, LogMatcher matcher) throws IOException, InterruptedException {
        if (source.plain && source.framing != Framing.DIRECTIVES) {
            return readInPieces(portion, source, matcher);
        }
        readAtOnce(portion, source, matcher);
        return true;
    }

    private Source sniff(Portion portion) throws IOException {
        Source listed = portion.source();
        Source known = settledDialects.get(portion.log);
        if (known != null && known.location.equals(listed.location)) {
            return listed.sniffed(known.plain, known.framing, known.dialects);
        }
        Source sniffed = follow.sniff(listed, reader);
        LogFile.checkUnmoved(List.of(portion.file));
        if (portion.to >= SETTLED_HEAD_BYTES) {
            settledDialects.put(portion.log, sniffed);
        }
        return sniffed;
    }

    private boolean readInPieces(Portion portion, Source source, LogMatcher matcher)
            throws IOException, InterruptedException {
        Log log = portion.log;
        Supplier<RecordJoiner> joiners = Formats.joinersOf(source, follow.reading);
        RecordJoiner joiner = joiners == null ? null : joiners.get();
        boolean mayGoOn = joiner != null && !hasPaused(portion);
        long length = pieceBytes;
        while (log.length() < portion.to && !follow.isOverdue()) {
            long from = log.length();
            List<Block> blocks = new ArrayList<>();
            long end = readPiece(new Slice(0, source, from, Math.min(portion.to, from + length)), blocks);
            boolean isLast = end >= portion.to;
            if (joiner != null && (mayGoOn || !isLast)) {
                end = holdBackLastRecord(joiner, blocks, from, end);
            }
            Checksums checksums = checksumsOf(source, from, end);
            LogFile.checkUnmoved(List.of(portion.file));
            for (Block block : blocks) {
                submit(source, log, block);
            }
            matcher.noteReadSoFar(portion, checksums);
            follow.bytesBehind.addAndGet(isLast ? from - portion.to : from - end);
            if (isLast) {
                break;
            }
            length = end == from ? 2 * length : pieceBytes;
        }
        return log.length() == portion.to;
    }

    /** Whether the log has been this long for a moment, or no more lines will be waited for. */
    private boolean hasPaused(Portion portion) {
        long now = follow.clock.millis();
        long[] growth = lastGrowth.compute(
                portion.log,
                (log, last) -> last != null && last[0] == portion.to ? last : new long[] {portion.to, now});
        long since = Math.min(growth[1], portion.file.source.modifiedMillis + CLOCK_STEP_MILLIS);
        return follow.isStopping() || now - since >= Follow.RECORD_PAUSE_MILLIS;
    }

    /** Returns the offset after its last line. */
    private long readPiece(Slice piece, List<Block> into) {
        try (BlockReader blocks = reader.open(piece)) {
            Block block = follow.counters.newBlock();
            for (; blocks.next(block); block = follow.counters.newBlock()) {
                into.add(block);
            }
            follow.counters.giveBack(block);
            return blocks.end().offset;
        }
    }

    /** Cuts the lines that the next ones may continue off the blocks, and returns the offset of the first. */
    private long holdBackLastRecord(RecordJoiner joiner, List<Block> blocks, long from, long end) {
        Block last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
        if (last == null || last.overlong || last.to > follow.reading.maxLine) {
            return end;
        }
        int border = joiner.lastBorder(last.bytes, last.to);
        int held = last.to - border;
        last.to = border;
        if (border == 0) {
            follow.counters.giveBack(blocks.remove(blocks.size() - 1));
        }
        return blocks.isEmpty() ? from : end - held;
    }

    /** The reader's own would end where the piece was planned to, and not after its last line. */
    private Checksums checksumsOf(Source source, long from, long to) throws IOException {
        Checksums.Builder checksums = new Checksums.Builder(from);
        try (InputStream in = follow.storage.open(source.location, from)) {
            for (long left = to - from; left > 0; ) {
                int count = in.read(buffer, 0, (int) Math.min(buffer.length, left));
                if (count < 0) {
                    throw new EOFException("it shrank while it was being read");
                }
                checksums.add(buffer, 0, count);
                left -= count;
            }
        }
        return checksums.build();
    }

    /** For an archive or any other file that can be read only from its start. Once it is open, no rotation touches it. */
    private void readAtOnce(Portion portion, Source source, LogMatcher matcher) throws InterruptedException {
        portion.checkWhole();
        long linesBefore = portion.log.lineFeeds;
        Reading checked = follow.reading.withChecksums();
        try (BlockReader blocks = follow.reader(checked).open(new Slice(0, source, portion.from, portion.to))) {
            LogFile.checkUnmoved(List.of(portion.file));
            for (Block block = follow.counters.newBlock(); blocks.next(block); block = follow.counters.newBlock()) {
                submit(source, portion.log, block);
            }
            matcher.noteReadSoFar(portion, requireNonNull(blocks.end().checksums));
            follow.bytesBehind.addAndGet(-storedBytes(portion));
        } catch (Failure failure) {
            if (portion.log.lineFeeds > linesBefore) { // Another try would count its first lines again.
                follow.fail(failure);
            }
            throw failure;
        }
    }

    private void submit(Source source, Log log, Block block) throws InterruptedException {
        block.firstLine = log.lineFeeds;
        log.lineFeeds += lineFeeds.find(block.bytes, block.from, block.to);
        follow.counters.submit(source, block);
    }

    void retainOnly(Set<Log> logs) {
        settledDialects.keySet().retainAll(logs);
        lastGrowth.keySet().retainAll(logs);
    }
}

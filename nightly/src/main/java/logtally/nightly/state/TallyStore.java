package logtally.nightly.state;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import logtally.core.Failure;
import logtally.core.query.Period;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;

/**
 * The files of stored tallies. Each holds one report's day as combined shuffle lines in byte order, less their query and
 * period, in {@link TallyFrames} after the {@link Header}. A file that a manifest names is never changed.
 */
public final class TallyStore {
    private static final String WAY_OUT = "; restore it from a backup, or run logtally report --rebuild.\n"
            + "That computes its day again if the day's logs are all there. If not, it drops these tallies: their result"
            + " file stays, but they are lost to roll-ups, pages and late lines";

    private static final int BUFFER_BYTES = 32 << 10;

    private final Storage storage;
    private final URI directory;
    private final Set<TallyFile> checked = ConcurrentHashMap.newKeySet();
    private int writers;

    TallyStore(Storage storage, URI directory) {
        this.storage = storage;
        this.directory = directory;
    }

    boolean isEmpty() {
        return State.namesIn(storage, directory).isEmpty();
    }

    /** The lines of some tallies, each after the prefix that gives it a query and a period. Safe for many threads. */
    public TallyCursor read(Tallies tallies, byte[] prefix) {
        return new TallyCursor(tallies.tallyFile == null ? null : open(tallies.tallyFile), prefix);
    }

    /** The leading keys that the file lists or, if it lists none, those found by reading its lines. */
    public LeadingKeys leadingKeys(Tallies tallies) throws IOException {
        if (tallies.tallyFile != null && !LeadingKeys.areFew(tallies.keys)) {
            try (FrameReader frames = open(tallies.tallyFile)) {
                LeadingKeys noted = frames.notedLeaders();
                if (noted != null) {
                    return noted;
                }
            }
        }
        LeadingKeys.Finder finder = new LeadingKeys.Finder();
        try (LineCursor lines = read(tallies, ShuffleLine.prefix(0, Period.ALL.word()))) {
            for (ShuffleLine line = new ShuffleLine(); lines.nextInto(line); ) {
                if (!line.hasMember()) {
                    finder.offer(line, line.count());
                }
            }
        }
        return finder.found();
    }

    private FrameReader open(TallyFile tallyFile) {
        URI file = fileOf(tallyFile.name);
        try {
            if (!checked.contains(tallyFile)) {
                check(tallyFile, file);
                checked.add(tallyFile);
            }
            return new FrameReader(afterHeader(file));
        } catch (IOException e) {
            throw new Failure(1, "cannot read " + Storages.nameOf(file) + ": " + Failure.reason(e) + WAY_OUT, e);
        }
    }

    /** Whether the file is missing or fails its checksum. Any other error may be temporary, and is thrown. */
    public boolean isDamaged(TallyFile tallyFile) throws IOException {
        URI file = fileOf(tallyFile.name);
        try {
            if (storage.stat(file) == null) {
                return true;
            }
            check(tallyFile, file);
            return false;
        } catch (StreamCorruptedException e) {
            return true;
        }
    }

    /** Verifies the checksum before any line is used, so that damage is never mistaken for data. */
    private void check(TallyFile tallyFile, URI file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(afterHeader(file), new CRC32C())) {
            in.transferTo(OutputStream.nullOutputStream());
            if ((int) in.getChecksum().getValue() != tallyFile.checksum) {
                throw new StreamCorruptedException("it is damaged");
            }
        }
    }

    private InputStream afterHeader(URI file) throws IOException {
        InputStream in = new BufferedInputStream(storage.open(file, 0), BUFFER_BYTES);
        try {
            Header.check(in, file);
            return in;
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** Its files are durable once it is closed. */
    public TallyFileWriter writer() throws IOException {
        storage.createDirectories(directory);
        return new TallyFileWriter(storage, this, ++writers);
    }

    URI fileOf(String name) {
        return storage.child(directory, name);
    }

    void sync() throws IOException {
        if (writers > 0) {
            storage.sync(directory);
        }
    }

    void removeAllBut(Manifest manifest) throws IOException {
        Set<String> garbage = State.namesIn(storage, directory);
        for (Day day : manifest.days.values()) {
            for (Tallies tallies : day.tallies.values()) {
                if (tallies.tallyFile != null) {
                    garbage.remove(tallies.tallyFile.name);
                }
            }
        }
        for (String name : garbage) {
            storage.delete(fileOf(name));
        }
    }
}

package logtally.formats.read;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.find.MemberFilter;
import logtally.formats.find.MemberFilter.Choice;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.DamageException;
import org.jspecify.annotations.Nullable;

/**
 * The sources that come out of a {@linkplain Source#isStreamed streamed} input, in one pass: the body of a URL, or the
 * files of a bundle and of the bundles inside it. For one thread.
 */
public final class SourceCursor implements Closeable {
    /** An archive can hold itself. */
    private static final int MAX_DEPTH = 8;

    private final SourceReader reader;
    private final Source input;
    private final boolean salvage;

    /** The innermost first. */
    private final Deque<OpenBundle> bundles = new ArrayDeque<>();

    private boolean started;
    private @Nullable Source current;

    /** Of the current source, if it is a bundle's. */
    private InputStream currentBytes = InputStream.nullInputStream();

    private String lastPath = "";

    /** Whether a source tells of the damage that has ended the open bundles. */
    private boolean damageIsTold;

    SourceCursor(SourceReader reader, Source input, boolean salvage) {
        this.reader = reader;
        this.input = input;
        this.salvage = salvage;
    }

    /** Null at the end. Until the next call, the reader can look into the source, and then read it once. */
    public @Nullable Source next(MemberFilter filter) {
        return next(filter::choose);
    }

    /** Goes on to a member that an earlier pass found. False if it does not come. */
    boolean skipTo(String path) {
        Function<String, Choice> only = other -> MemberFilter.chooseOnly(path, other);
        for (Source source = next(only); source != null; source = next(only)) {
            if (source.member != null && source.member.path.equals(path)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Source next(Function<String, Choice> filter) {
        try {
            finishCurrent();
            if (!started) {
                started = true;
                Source whole = input.isUrl() ? reader.fetch(input) : input.unstreamed();
                current = whole == null ? null : enter(whole, filter.apply(""));
            }
            while (current == null && !bundles.isEmpty()) {
                current = step(bundles.element(), filter);
            }
            return current;
        } catch (IOException e) {
            throw Failure.io("cannot read " + input, e);
        }
    }

    /** Reads it to its end, so that damage shows in the same place whether a pass reads its members or only lists them. */
    private void finishCurrent() throws IOException {
        if (current == null) {
            return;
        }
        try {
            currentBytes.transferTo(OutputStream.nullOutputStream());
        } catch (DamageException e) {
            failUnlessSalvaging(current, e);
            damageIsTold = true;
        }
        reader.release(current);
        current = null;
    }

    /** Returns the source if it is to be read as it is. */
    private @Nullable Source enter(Source source, Choice choice) throws IOException {
        current = source; // To be released if it cannot be looked into.
        OpenBundle bundle = reader.openBundle(source);
        if (bundle != null) {
            bundles.push(bundle);
            if (bundles.size() > MAX_DEPTH) {
                throw Failure.run(input + " has archives more than " + MAX_DEPTH + " deep; unpack it first");
            }
        } else if (choice != Choice.TAKE) {
            reader.release(source);
        }
        return bundle == null && choice == Choice.TAKE ? source : null;
    }

    /** Takes one file of the bundle, or its end. */
    private @Nullable Source step(OpenBundle bundle, Function<String, Choice> filter) throws IOException {
        try {
            String name = bundle.next();
            if (name == null) {
                leave();
                return null;
            }
            damageIsTold = false;
            lastPath = bundle.source.member == null ? name : bundle.source.member.path + "/" + name;
            Choice choice = filter.apply(lastPath);
            if (choice == Choice.SKIP) {
                return null;
            }
            currentBytes = bundle.open(name);
            return enter(hold(input.name + "/" + lastPath, lastPath, bundle.modifiedMillis(), currentBytes), choice);
        } catch (DamageException e) {
            failUnlessSalvaging(bundle.source, e);
            if (bundle.isBroken()) {
                leave();
            }
            return damageIsTold ? null : witnessOf(bundle.source, e);
        }
    }

    private void failUnlessSalvaging(Source damaged, DamageException damage) {
        if (!salvage) {
            throw Failure.run(
                    "cannot read " + damaged + ": " + damage.getMessage() + "; --salvage keeps its whole lines");
        }
    }

    /** Damage outside the files that are read travels with the accounts of an empty source. */
    private Source witnessOf(Source bundle, DamageException damage) {
        currentBytes = new BulkInput(InputStream.nullInputStream()) {
            @Override
            protected int readSome(byte[] bytes, int from, int length) throws DamageException {
                throw damage;
            }
        };
        String name = lastPath.isEmpty() ? input.name : "the rest of " + input + " after " + lastPath;
        // No file has such a path.
        String path = (bundle.member == null ? "" : bundle.member.path) + "//";
        return hold(name, path, input.modifiedMillis, currentBytes);
    }

    private Source hold(String name, String path, long modifiedMillis, InputStream bytes) {
        return reader.hold(input.member(name, path, modifiedMillis), bytes);
    }

    private void leave() throws IOException {
        OpenBundle bundle = bundles.pop();
        bundle.close();
        reader.release(bundle.source);
    }

    @Override
    public void close() throws IOException {
        if (current != null) {
            reader.release(current);
            current = null;
        }
        while (!bundles.isEmpty()) {
            leave();
        }
    }
}

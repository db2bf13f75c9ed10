package logtally.formats.content;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.PushbackInput;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.ExportSpec;
import org.jspecify.annotations.Nullable;

/** Tells a JSON document from JSON lines and other text. Of the latter two it reads no more than a line. */
final class JsonProbe {
    private static final int MAX_BYTES = 256 << 10;
    private static final int BUFFER_SIZE = 2 << 10;
    /** How many of the first values must agree. */
    private static final int TELLING = 20;

    private final PushbackInput in;
    private final Catalogue catalogue;
    private final ByteBuilder seen = new ByteBuilder();

    private JsonProbe(PushbackInput in, Catalogue catalogue) {
        this.catalogue = catalogue;
        this.in = in;
    }

    /** A document's wrapper, which may be {@link ExportSpec#NONE}; null for other content. Leaves it unread. */
    static @Nullable ExportSpec wrapperOf(PushbackInput in, Catalogue catalogue) throws IOException {
        JsonProbe probe = new JsonProbe(in, catalogue);
        ExportSpec wrapper = probe.probe();
        in.unread(probe.seen.bytes(), 0, probe.seen.length());
        return wrapper;
    }

    private @Nullable ExportSpec probe() throws IOException {
        int first = fromStart().peek();
        if (first != '{' && (first != '[' || !isArrayOfObjects())) {
            return null;
        }
        ExportSpec wrapper = sharedWrapper();
        if (wrapper != null) {
            return wrapper;
        }
        return first == '[' || isIndentedOrJoined() ? ExportSpec.NONE : null;
    }

    /** A line of text may begin with such an array too, but then goes on. */
    private boolean isArrayOfObjects() throws IOException {
        JsonCursor json = fromStart();
        json.take('[');
        if (json.take(']')) {
            return isBetweenValues(json.peek());
        }
        if (!json.take('{') || (json.peek() != '"' && json.peek() != '}')) {
            return false;
        }
        json = fromStart();
        try {
            json.skipValue();
        } catch (IOException cutOrMalformed) {
            return true;
        }
        return isBetweenValues(json.peekInLine());
    }

    private static boolean isBetweenValues(int next) {
        return next == JsonCursor.END || "\n,[{".indexOf(next) >= 0;
    }

    private boolean isIndentedOrJoined() throws IOException {
        JsonCursor json = fromStart();
        json.take('{');
        if (json.peekInLine() == '\n' && json.peek() == '"') {
            return true;
        }
        json = fromStart();
        json.peek();
        long firstLine = json.line();
        try {
            json.skipValue();
        } catch (EOFException longOrCut) {
            return json.line() > firstLine + 1;
        } catch (IOException brokenLine) {
            return false;
        }
        int next = json.peekInLine();
        return json.line() > firstLine || ((next == '{' || next == ',') && mostLinesAreJoined());
    }

    /** Two records may also run together by accident, and then only their line is rejected. */
    private boolean mostLinesAreJoined() {
        JsonCursor json = fromStart();
        int alone = 0;
        int joined = 0;
        try {
            boolean startsLine = true;
            for (int values = 0; values < TELLING && json.peek() == '{'; values++) {
                json.skipValue();
                boolean endsLine = json.peekInLine() == '\n' || json.peekInLine() == JsonCursor.END;
                alone += startsLine && endsLine ? 1 : 0;
                joined += startsLine && !endsLine ? 1 : 0;
                json.take(',');
                startsLine = endsLine;
            }
        } catch (IOException cutOrMalformed) {
            return joined >= alone;
        }
        return joined >= alone;
    }

    /**
     * The known wrapper, such as CloudTrail's {@code {"Records":[...]}}, that all of the first objects fit; otherwise
     * null.
     */
    private @Nullable ExportSpec sharedWrapper() throws IOException {
        JsonCursor json = fromStart();
        json.take('[');
        Outline first = new Outline(json);
        ExportSpec wrapper = first.wrapper();
        if (wrapper == null) {
            return null;
        }
        Outline last = first;
        for (int values = 1; values < TELLING && last.isWhole; values++) {
            json.take(',');
            last = new Outline(json);
            if (last.isWhole && !last.fits(wrapper)) {
                return null;
            }
        }
        return wrapper;
    }

    /** The names in an object, as far as it can be read. */
    private final class Outline {
        private final Set<String> members = new HashSet<>();

        private @Nullable ExportSpec candidate;
        boolean isWhole;

        Outline(JsonCursor json) {
            try {
                isWhole = json.take('{') && readMembers(json, members, null);
            } catch (IOException cutOrMalformed) {
                isWhole = false;
            }
        }

        /** {@code outer} is the wrapper whose first member this object is the value of. */
        private boolean readMembers(JsonCursor json, Set<String> names, @Nullable ExportSpec outer) throws IOException {
            for (boolean more = json.peek() != '}'; more; more = json.take(',')) {
                String name = json.name();
                names.add(name);
                ExportSpec wrapper = outer == null ? catalogue.exportUnder(name) : outer;
                if (wrapper == null || (outer != null && !outer.path.get(1).equals(name))) {
                    json.skipValue();
                } else if (json.take('[')) {
                    readRecords(json, wrapper);
                } else if (outer == null && wrapper.path.size() > 1 && json.take('{')) {
                    readMembers(json, new HashSet<>(), wrapper);
                } else {
                    json.skipValue();
                }
            }
            return json.take('}');
        }

        private void readRecords(JsonCursor json, ExportSpec wrapper) throws IOException {
            candidate = json.peek() == '{' || json.peek() == ']' ? wrapper : candidate;

            while (!json.take(']')) {
                json.take(',');
                json.skipValue();
            }
        }

        @Nullable
        ExportSpec wrapper() {
            return candidate != null && fits(candidate) ? candidate : null;
        }

        boolean fits(ExportSpec wrapper) {
            for (String name : members) {
                if (!wrapper.allows(name)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Over the first {@link #MAX_BYTES}, which are read only as they are needed. */
    private JsonCursor fromStart() {
        InputStream start = new BulkInput(InputStream.nullInputStream()) {
            private int position;

            @Override
            protected int readSome(byte[] bytes, int from, int length) throws IOException {
                if (position == seen.length() && position < MAX_BYTES) {
                    int room = Math.min(length, MAX_BYTES - position);
                    seen.setLength(position + Math.max(0, in.read(seen.reserve(room), position, room)));
                }
                int count = Math.min(length, seen.length() - position);
                System.arraycopy(seen.bytes(), position, bytes, from, count);
                position += count;
                return count == 0 ? -1 : count;
            }
        };
        return new JsonCursor(start, BUFFER_SIZE);
    }
}

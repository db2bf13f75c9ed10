package logtally.formats.content;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.formats.codec.RecordInput;
import logtally.parse.catalogue.ExportSpec;
import org.jspecify.annotations.Nullable;

/** The records of JSON documents: arrays, wrappers and bare objects, in any layout and number. */
final class JsonRecordInput extends RecordInput {
    private static final int BUFFER_SIZE = 64 << 10;
    private static final int MAX_INHERITED = 1 << 20;

    private final JsonCursor json;
    private final ExportSpec wrapper;
    /** The arrays and objects around the cursor, the innermost first. */
    private final Deque<Container> open = new ArrayDeque<>();
    /** What the next record inherits from them, as {@code "name":value} with commas between. */
    private final ByteBuilder inherited = new ByteBuilder();

    private boolean inRecord;
    /** The first thing that an export has said of records which it lacks. */
    @Nullable
    String gap;

    JsonRecordInput(InputStream in, ExportSpec wrapper) {
        super("the JSON", in);
        json = new JsonCursor(in, BUFFER_SIZE);
        this.wrapper = wrapper;
    }

    private final class Container {
        final boolean isArray;
        /** How many members of the wrapper's path lead to it. */
        final int level;

        final int inheritedBefore = inherited.length();
        boolean isEmpty = true;
        boolean hasRecords;
        boolean hasUnknownMember;

        Container(boolean isArray, int level) {
            this.isArray = isArray;
            this.level = level;
        }
    }

    @Override
    protected boolean convert(ByteBuilder into) throws IOException {
        do {
            if (inRecord) {
                copyRecord(into);
            } else if (!open.isEmpty()) {
                stepInside(open.element(), into);
            } else if (json.peek() == JsonCursor.END) {
                return false;
            } else if (!json.take(',')) {
                startDocument(into);
            }
        } while (into.length() < STEP && json.isReady());
        return true;
    }

    private void startDocument(ByteBuilder into) throws IOException {
        if (json.take('[')) {
            open.push(new Container(true, 0));
        } else if (json.peek() == '{') {
            startValue(0, into);
        } else {
            throw json.unexpected("'{' or '['");
        }
    }

    private void stepInside(Container container, ByteBuilder into) throws IOException {
        char closer = container.isArray ? ']' : '}';
        if (json.take(closer)) {
            close(container);
            return;
        }
        if (!container.isEmpty && !json.take(',')) {
            throw json.unexpected("',' or '" + closer + "'");
        }
        container.isEmpty = false;
        if (!container.isArray) {
            readMember(container, into);
        } else if (json.peek() != closer) { // A program that appends records leaves a comma after the last.
            startValue(container.level, into);
        }
    }

    private void close(Container container) throws IOException {
        if (container.hasUnknownMember && !container.hasRecords) {
            throw json.fault("an object ends that has no \"" + wrapper.path.get(0) + "\", unlike those before it");
        }
        inherited.setLength(container.inheritedBefore);
        open.pop();
    }

    private void readMember(Container object, ByteBuilder into) throws IOException {
        String name = json.name();
        if (name.equals(wrapper.path.get(object.level)) && json.peek() != 'n') {
            object.hasRecords = true;
            if (json.take('[')) {
                open.push(new Container(true, object.level + 1));
            } else {
                startValue(object.level + 1, into);
            }
        } else if (wrapper.inherited.contains(name)) {
            inherited
                    .append(inherited.length() == 0 ? "\"" : ",\"")
                    .append(name)
                    .append("\":");
            json.copyWhole(inherited, MAX_INHERITED);
        } else if (object.level == 0 && wrapper.mayTellOfGap(name)) {
            ByteBuilder value = new ByteBuilder();
            json.copyWhole(value, MAX_INHERITED);
            if (gap == null && wrapper.tellsOfGap(name, value.into(new Span()))) {
                gap = "the export lacks records, as it says with " + name + ": "
                        + Printable.excerpt(value.into(new Span()));
            }
        } else {
            object.hasUnknownMember |= object.level == 0 && !wrapper.allows(name);
            json.skipValue();
        }
    }

    private void startValue(int level, ByteBuilder into) throws IOException {
        if (level < wrapper.path.size()) {
            if (!json.take('{')) {
                throw json.unexpected("'{'");
            }
            open.push(new Container(false, level));
            return;
        }
        inRecord = true;
        if (inherited.length() > 0 && json.take('{')) {
            // Before the record's own members, since the last of one name counts.
            into.appendByte('{').append(inherited.bytes(), 0, inherited.length());
            if (json.peek() != '}') {
                into.appendByte(',');
            }
            json.resumeObject();
        }
    }

    private void copyRecord(ByteBuilder into) throws IOException {
        inRecord = !json.copySome(into);
        if (!inRecord) {
            into.appendByte('\n');
        }
    }
}

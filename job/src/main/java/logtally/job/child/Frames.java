package logtally.job.child;

import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import logtally.core.Failure;
import logtally.core.Wire;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import org.jspecify.annotations.Nullable;

/**
 * How a task talks to its child: frames of {@code kind, length, body} on standard input. The first holds the {@link
 * ChildTask}, so that neither a command line nor an environment limits it. A reducer's lines follow it unframed.
 */
public final class Frames {
    /** Changes with the layout of anything that travels in a frame. */
    private static final int VERSION = 1;

    private static final int MAGIC = 'L' << 24 | 'T' << 16 | VERSION;

    enum Kind {
        TASK,
        UNREAD_SLICE,
        SLICE_START,
        BLOCK,
        SLICE_END,
        FAILURE
    }

    private static final Kind[] KINDS = Kind.values();
    private static final int NO_DIRECTIVE = -1;

    private Frames() {}

    /** The task's end. It neither flushes nor closes. */
    @SuppressWarnings("EnumOrdinal") // Both ends are of one VERSION.
    public static final class Writer {
        private final DataOutput out;

        public Writer(DataOutput out) {
            this.out = out;
        }

        /** Takes what {@link ChildTask#encode} gave. */
        public void task(String encoded) throws IOException {
            out.writeInt(MAGIC);
            frame(Kind.TASK, new Wire.Writer().text(encoded));
        }

        public void unreadSlice(Slice slice) throws IOException {
            frame(Kind.UNREAD_SLICE, slice::write);
        }

        public void sliceStart(Slice slice) throws IOException {
            frame(Kind.SLICE_START, slice::write);
        }

        /** The lines go from the block's own array to the pipe. */
        public void block(Block block) throws IOException {
            out.writeByte(Kind.BLOCK.ordinal());
            out.writeInt(block.to - block.from);
            out.writeLong(block.offset);
            out.writeLong(block.firstLine);
            out.writeBoolean(block.overlong);
            byte[] directive = block.directive;
            out.writeInt(directive == null ? NO_DIRECTIVE : directive.length);
            if (directive != null) {
                out.write(directive);
            }
            out.write(block.bytes, block.from, block.to - block.from);
        }

        public void sliceEnd(SliceEnd end) throws IOException {
            frame(Kind.SLICE_END, end::write);
        }

        /** Makes the child fail with this, so that all failures leave a task in the same way. */
        public void failure(Failure failure) throws IOException {
            frame(Kind.FAILURE, new Wire.Writer().text(FailureNote.of(failure)));
        }

        private void frame(Kind kind, Consumer<Wire.Writer> content) throws IOException {
            Wire.Writer body = new Wire.Writer();
            content.accept(body);
            frame(kind, body);
        }

        private void frame(Kind kind, Wire.Writer body) throws IOException {
            byte[] bytes = body.toBytes();
            out.writeByte(kind.ordinal());
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    /** The child's end. Input that ends inside a frame is an {@link EOFException}. */
    static final class Reader {
        private final DataInputStream in;

        Reader(InputStream in) {
            this.in = new DataInputStream(in);
        }

        ChildTask task() throws IOException {
            if (in.readInt() != MAGIC || next() != Kind.TASK) {
                throw Failure.run("the task and its child are of different versions of logtally");
            }
            return ChildTask.decode(body().text());
        }

        /** Null at the end of the input. Otherwise {@link #block} or {@link #body} must be called next. */
        @Nullable
        Kind next() throws IOException {
            int kind = in.read();
            return kind < 0 ? null : KINDS[kind];
        }

        Wire.Reader body() throws IOException {
            return new Wire.Reader(bytes(in.readInt()));
        }

        void block(Block block) throws IOException {
            int length = in.readInt();
            block.offset = in.readLong();
            block.firstLine = in.readLong();
            block.overlong = in.readBoolean();
            int directiveLength = in.readInt();
            byte[] directive = directiveLength == NO_DIRECTIVE ? null : bytes(directiveLength);
            if (!Arrays.equals(directive, block.directive)) {
                block.directive = directive;
            }
            if (block.bytes.length < length + Bytes.SLACK) {
                block.bytes = new byte[length + Block.DEFAULT_SIZE];
            }
            in.readFully(block.bytes, 0, length);
            block.from = 0;
            block.to = length;
        }

        private byte[] bytes(int length) throws IOException {
            byte[] bytes = new byte[length];
            in.readFully(bytes);
            return bytes;
        }
    }
}

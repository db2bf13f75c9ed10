package logtally.core.input;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import logtally.core.bytes.Span;

/** One column of {@link TableRows}: a code for each row, and for each code the place of its text in the block. */
public final class TableColumn {
    /** The code of no value. */
    public static final int NULL = 0;

    private static final int FIRST_CAPACITY = 1024;

    public int[] codes = new int[FIRST_CAPACITY];
    /** Every code is below it. */
    public int codeCount = NULL + 1;

    private int rows;
    /** For each code, its text's start and end. */
    private int[] places = new int[FIRST_CAPACITY];

    void clear() {
        rows = 0;
        codeCount = NULL + 1;
    }

    /** Returns the code of a text that lies there in the block. */
    public int addValue(int from, int to) {
        if (2 * codeCount == places.length) {
            places = Arrays.copyOf(places, 2 * places.length);
        }
        places[2 * codeCount] = from;
        places[2 * codeCount + 1] = to;
        return codeCount++;
    }

    public void addRow(int code) {
        if (rows == codes.length) {
            codes = Arrays.copyOf(codes, 2 * rows);
        }
        codes[rows++] = code;
    }

    Span text(int row, byte[] block, Span into) {
        int code = codes[row];
        return code == NULL ? into.setNone() : into.set(block, places[2 * code], places[2 * code + 1]);
    }

    /** Whether so many rows share a code that work is better done once for each. */
    public boolean repeats() {
        return codeCount <= rows / 2;
    }

    void write(DataOutput out) throws IOException {
        ByteBuffer numbers = ByteBuffer.allocate(Integer.BYTES * (rows + 2 * codeCount));
        numbers.asIntBuffer().put(codes, 0, rows).put(places, 0, 2 * codeCount);
        out.writeInt(rows);
        out.writeInt(codeCount);
        out.write(numbers.array());
    }

    void read(DataInput in) throws IOException {
        rows = in.readInt();
        codeCount = in.readInt();
        codes = new int[rows];
        places = new int[2 * codeCount];
        byte[] numbers = new byte[Integer.BYTES * (codes.length + places.length)];
        in.readFully(numbers);
        ByteBuffer.wrap(numbers).asIntBuffer().get(codes).get(places);
    }
}

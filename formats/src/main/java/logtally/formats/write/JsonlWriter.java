package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** One compact JSON object a row, in raw UTF-8. */
final class JsonlWriter extends LineWriter {
    /** What stands before each value: punctuation and the column's name. */
    private final byte @Nullable [] beforePeriod;

    private final byte[] beforeRank;
    private final byte[] beforeCount = label(",", Columns.COUNT);
    private final List<byte[]> beforeKeys = new ArrayList<>();
    private final List<byte[]> beforeMeasures = new ArrayList<>();

    JsonlWriter(Columns columns, OutputStream out) {
        super(out);
        beforePeriod = columns.period == null ? null : label("{", columns.period);
        beforeRank = label(columns.period == null ? "{" : ",", Columns.RANK);
        for (String name : columns.keys) {
            beforeKeys.add(label(",", name));
        }
        for (String name : columns.measures) {
            beforeMeasures.add(label(",", name));
        }
    }

    private static byte[] label(String punctuation, String name) {
        ByteBuilder label = new ByteBuilder().append(punctuation);
        appendString(label, name.getBytes(UTF_8));
        return label.appendByte(':').toArray();
    }

    @Override
    public void row(Row row) throws IOException {
        if (beforePeriod != null) {
            appendString(line.append(beforePeriod), period);
        }
        line.append(beforeRank).appendDecimal(row.rank);
        for (int index = 0; index < beforeKeys.size(); index++) {
            appendString(line.append(beforeKeys.get(index)), row.key.get(index));
        }
        line.append(beforeCount).appendDecimal(row.count);
        for (int index = 0; index < beforeMeasures.size(); index++) {
            String measure = row.measures.get(index);
            line.append(beforeMeasures.get(index)).append(measure == null ? "null" : measure);
        }
        line.appendByte('}');
        endLine();
    }

    private static void appendString(ByteBuilder out, byte[] text) {
        byte[] escaped = isPlainAscii(text)
                ? text
                : JsonStringEncoder.getInstance().quoteAsUTF8(Printable.decode(text, 0, text.length));
        out.appendByte('"').append(escaped).appendByte('"');
    }

    private static boolean isPlainAscii(byte[] text) {
        for (byte b : text) {
            if (b < ' ' || b == '"' || b == '\\') {
                return false;
            }
        }
        return true;
    }
}

package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with LF line ends, in which no key is a formula to a spreadsheet. */
final class CsvWriter extends LineWriter {
    private final boolean showsPeriod;

    CsvWriter(Columns columns, @Nullable String periodColumn, OutputStream out) {
        super(out);
        showsPeriod = periodColumn != null;
        if (periodColumn != null) {
            line.append(periodColumn).appendByte(',');
        }
        line.append(Columns.RANK);
        for (String name : columns.keys) {
            appendCell(name.getBytes(UTF_8));
        }
        line.appendByte(',').append(Columns.COUNT);
        for (String name : columns.measures) {
            appendCell(name.getBytes(UTF_8));
        }
        line.appendByte('\n');
    }

    @Override
    public void row(Row row) throws IOException {
        if (showsPeriod) {
            line.append(period).appendByte(',');
        }
        line.appendDecimal(row.rank);
        for (byte[] key : row.key) {
            appendCell(validUtf8(key));
        }
        line.appendByte(',').appendDecimal(row.count);
        for (String measure : row.measures) {
            line.appendByte(',').append(measure == null ? "" : measure);
        }
        endLine();
    }

    private void appendCell(byte[] text) {
        boolean quoted = needsQuotes(text);
        line.appendByte(',');
        if (quoted) {
            line.appendByte('"');
        }
        if (looksLikeFormula(text)) {
            line.appendByte('\'');
        }
        int from = 0;
        for (int at = 0; quoted && at < text.length; at++) {
            if (text[at] == '"') {
                line.append(text, from, at + 1);
                from = at;
            }
        }
        line.append(text, from, text.length);
        if (quoted) {
            line.appendByte('"');
        }
    }

    private static boolean needsQuotes(byte[] text) {
        for (byte b : text) {
            if (b == ',' || b == '"' || b == '\n' || b == '\r') {
                return true;
            }
        }
        return false;
    }

    private static boolean looksLikeFormula(byte[] text) {
        if (text.length == 0 || "=+-@\t\r".indexOf(text[0]) < 0) {
            return false;
        }
        boolean signed = text[0] == '-' || text[0] == '+';
        return text.length == 1 ? text[0] != '-' : !(signed && isNumberAfterSign(text));
    }

    /** Digits, with at most one point among them. */
    private static boolean isNumberAfterSign(byte[] text) {
        int digits = 0;
        int points = 0;
        for (byte b : text) {
            digits += b >= '0' && b <= '9' ? 1 : 0;
            points += b == '.' ? 1 : 0;
        }
        return digits > 0 && points <= 1 && digits + points == text.length - 1;
    }
}

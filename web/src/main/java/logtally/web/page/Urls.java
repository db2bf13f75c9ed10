package logtally.web.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.List;
import logtally.formats.write.OutputFormat;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.StoredKeys;

/** The addresses of result files, and of the views that only {@code logtally serve} has. All are relative. */
public final class Urls {
    /** A longer key gets no link, since its URL would be refused. */
    private static final int MAX_KEY_BYTES = 2000;

    private static final String HEX = "0123456789ABCDEF";

    private Urls() {}

    static String result(ShownReport report, LocalDate day) {
        return encode(report.name.getBytes(UTF_8)) + "/" + day + "." + report.format.extension();
    }

    /** {@code extension} is empty for the page. */
    static String list(ShownReport report, DateRange range, String extension, boolean compares) {
        return "list" + extension + "?report=" + encode(report.name.getBytes(UTF_8)) + "&since=" + range.first
                + "&until=" + range.last + (compares ? "&compare=" + range.back : "");
    }

    /** What follows a view's name in the address of its download. */
    public static String extensionOf(OutputFormat format) {
        return format == OutputFormat.CSV ? ".csv" : ".json";
    }

    /** Empty if the key is too long for one. */
    public static String key(ShownReport report, List<byte[]> fields) {
        String key = StoredKeys.of(fields);
        return key.length() > MAX_KEY_BYTES
                ? ""
                : "key?report=" + encode(report.name.getBytes(UTF_8)) + "&key=" + encode(key.getBytes(ISO_8859_1));
    }

    /** Any bytes, as a part of a query or a name in a path. */
    public static String encode(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte each : bytes) {
            if (each > 0 && (Character.isLetterOrDigit(each) || "-._/".indexOf(each) >= 0)) {
                text.append((char) each);
            } else {
                text.append('%').append(HEX.charAt(each >> 4 & 0xF)).append(HEX.charAt(each & 0xF));
            }
        }
        return text.toString();
    }
}

package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;

/** Names the directory of a partition as Hive does, so that a value cannot leave its parent or collide with another. */
final class HiveNames {
    private static final String EMPTY = "__HIVE_DEFAULT_PARTITION__";
    /** Those of Hive's {@code FileUtils.escapePathName}, beside the control characters. */
    private static final String ESCAPED = "\"#%'*/:=?\\[]^{";

    private static final String HEX = "0123456789ABCDEF";
    private static final int DELETE = 0x7F;

    private HiveNames() {}

    static String partition(String column, byte[] value) {
        return escape(column.getBytes(UTF_8)) + "=" + (value.length == 0 ? EMPTY : escape(value));
    }

    /**
     * Escapes as Hive does. It also escapes bytes that are not UTF-8, and a value that equals Hive's name for an empty
     * one.
     */
    private static String escape(byte[] value) {
        String text = new String(value, UTF_8);
        boolean isUtf8 = Arrays.equals(text.getBytes(UTF_8), value);
        boolean reserved = text.equals(EMPTY);
        ByteBuilder name = new ByteBuilder();
        for (byte next : value) {
            boolean special = next < 0 ? !isUtf8 : next < ' ' || next == DELETE || ESCAPED.indexOf(next) >= 0;
            if (special || (reserved && name.length() == 0)) {
                name.appendByte('%').appendByte(HEX.charAt((next >> 4) & 0xF)).appendByte(HEX.charAt(next & 0xF));
            } else {
                name.appendByte(next);
            }
        }
        return name.toString();
    }
}

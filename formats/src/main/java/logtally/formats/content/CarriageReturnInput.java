package logtally.formats.content;

import java.io.IOException;
import java.io.InputStream;
import logtally.formats.storage.BulkInput;

/** Turns each CR, with the LF that may follow it, into one LF. */
final class CarriageReturnInput extends BulkInput {
    private final InputStream in;
    private byte previous;

    CarriageReturnInput(InputStream in) {
        super(in);
        this.in = in;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int to = from;
        while (to == from) {
            int count = in.read(bytes, from, length);
            if (count < 0) {
                return -1;
            }
            for (int at = from; at < from + count; at++) {
                byte b = bytes[at];
                if (b != '\n' || previous != '\r') {
                    bytes[to++] = b == '\r' ? (byte) '\n' : b;
                }
                previous = b;
            }
        }
        return to - from;
    }
}

package logtally.formats.codec;

import java.io.IOException;

/** Unpacks the deflate data (RFC 1951) of one gzip member after another. For one thread at a time. */
interface Inflater extends AutoCloseable {
    /** The same words from each inflater, though they may meet the damage a few bytes apart. */
    String DAMAGE = "its data does not unpack to what its checksum says";

    /** Starts on the member whose data comes next in the input. */
    void begin() throws IOException;

    /**
     * Returns how many bytes it gave, which may be none, or -1 once the member's data has ended. The input then stands just
     * after that. All that came before a cut or damage is given before the exception.
     */
    int inflate(byte[] into, int from, int length) throws IOException;

    @Override
    void close();
}

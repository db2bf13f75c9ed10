package logtally.formats.storage;

import java.io.IOException;
import java.io.InputStream;

/**
 * Fills each read completely, except at the end. The readers of tar and zip take a short read for the end of an entry.
 */
public class FullReadInput extends BulkInput {
    private final InputStream in;

    /** Whether the last read found nothing. */
    public boolean metEnd;

    /** Closing this leaves {@code in} open. */
    public FullReadInput(InputStream in) {
        super(() -> {});
        this.in = in;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int count = in.readNBytes(bytes, from, length);
        metEnd = count == 0;
        return metEnd ? -1 : count;
    }
}

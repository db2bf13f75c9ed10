package logtally.formats.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.OptionalLong;
import logtally.core.Failure;
import logtally.core.input.SliceEnd;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.PushbackInput;
import org.jspecify.annotations.Nullable;

/** What an archive holds. At damage it simply ends, so that the layers above lose nothing that came before. */
public final class DecompressingInput extends BulkInput {
    public final Codec codec;
    private final PushbackInput packed;
    /** The archive's size, for {@link Codec#unpackAll}; empty if only its start will be read. */
    private final OptionalLong storedBytes;

    private @Nullable InputStream unpacked;

    /** Why the bytes ended early, or null. */
    @Nullable
    public String damage;

    public DecompressingInput(Codec codec, PushbackInput packed, OptionalLong storedBytes) {
        super(packed);
        this.codec = codec;
        this.packed = packed;
        this.storedBytes = storedBytes;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) {
        if (codec.failsMidRead()) {
            return unpackKeepingPart(bytes, from, length);
        }
        int total = 0;
        int count;
        do {
            count = unpack(bytes, from + total, Math.min(length - total, codec.maxRead()));
            total += Math.max(0, count);
        } while (codec.hasShortReads() && count >= 0 && total < length);
        return total == 0 ? -1 : total;
    }

    /** The room is cleared first, so that the last byte that is set shows how far a read came before it failed. */
    private int unpackKeepingPart(byte[] bytes, int from, int length) {
        Arrays.fill(bytes, from, from + length, (byte) 0);
        int count = Math.max(0, unpack(bytes, from, length));
        int end = length;
        while (end > count && bytes[from + end - 1] == 0) {
            end--;
        }
        return end == 0 ? -1 : end;
    }

    private int unpack(byte[] bytes, int from, int length) {
        if (damage != null) {
            return -1;
        }
        try {
            if (unpacked == null) {
                unpacked = storedBytes.isPresent()
                        ? codec.unpackAll(packed, storedBytes.getAsLong(), /* areLast= */ true)
                        : codec.unpack(packed);
            }
            return unpacked.read(bytes, from, length);
        } catch (Failure notTheArchivesFault) {
            throw notTheArchivesFault;
        } catch (IOException | RuntimeException e) {
            // Not every library tells a cut from other damage.
            String fault = e instanceof EOFException || (codec != Codec.GZIP && packed.isExhausted())
                    ? SliceEnd.CUT_SHORT
                    : "is damaged (" + e.getMessage() + ")";
            damage = "the " + codec + " archive " + fault;
            return -1;
        }
    }

    @Override
    public void close() throws IOException {
        (unpacked == null ? packed : unpacked).close();
    }
}

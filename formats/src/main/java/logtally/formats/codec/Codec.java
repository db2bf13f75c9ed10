package logtally.formats.codec;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.XZInputStream;

/** The archives that are read. */
public enum Codec {
    GZIP,
    BZIP2,
    ZSTD,
    XZ,
    LZMA,
    LZ4,
    SNAPPY,
    DEFLATE,
    /** Hadoop's own blocks of snappy or lz4. */
    HADOOP;

    private static final int BUFFER_SIZE = 64 << 10;
    private static final int LZMA_READ_BYTES = 64;

    /** Every member of the archive. Damage is an {@link IOException}. */
    public InputStream unpack(InputStream packed) throws IOException {
        return unpack(packed, BUFFER_SIZE);
    }

    /**
     * As {@link #unpack}, for members that will all be read, and so are worth a native inflater. They take {@code storedBytes},
     * which is negative for a pipe. Unless they are the last, the archive goes on after them.
     */
    public InputStream unpackAll(InputStream packed, long storedBytes, boolean areLast) throws IOException {
        return this == GZIP
                ? new GzipInput(packed, BUFFER_SIZE, areLast, in -> Inflation.forWhole(in, storedBytes))
                : unpack(packed);
    }

    /** For a record, of which a file has millions, a full buffer would cost more than the unpacking. */
    public InputStream unpack(InputStream packed, int expectedBytes) throws IOException {
        int bufferSize = Math.min(expectedBytes, BUFFER_SIZE);
        return this == GZIP
                ? new GzipInput(packed, bufferSize, /* endsFile= */ true, JdkInflater::new)
                : Libraries.unpack(this, packed, bufferSize);
    }

    /** Whether a read that meets damage may have unpacked more bytes, in order, than it says. */
    boolean failsMidRead() {
        return this == BZIP2 || this == XZ;
    }

    /** Whether a read gives only a few bytes, however many are at hand. */
    boolean hasShortReads() {
        return this == LZMA;
    }

    /** The most to ask for at once. The lzma decoder loses all of a read that meets damage. */
    int maxRead() {
        return this == LZMA ? LZMA_READ_BYTES : Integer.MAX_VALUE;
    }

    /** Its name in a message. */
    @Override
    public String toString() {
        return this == HADOOP ? "Hadoop snappy or lz4" : name().toLowerCase(Locale.ROOT);
    }

    /** A class of its own, so that the codecs' libraries are loaded only when one is needed. */
    private static final class Libraries {
        /** As {@code zstd --long=31} writes. */
        private static final int LONGEST_ZSTD_WINDOW = 31;

        static InputStream unpack(Codec codec, InputStream packed, int bufferSize) throws IOException {
            if (codec == ZSTD) {
                return new ZstdInputStreamNoFinalizer(new LastByteSplitter(packed)).setLongMax(LONGEST_ZSTD_WINDOW);
            }
            if (codec == DEFLATE) {
                return new ZlibInput(packed, bufferSize);
            }
            BufferedInputStream buffered = new BufferedInputStream(packed, bufferSize);
            switch (codec) {
                case XZ:
                    return new XZInputStream(buffered);
                case LZMA:
                    return new MemberInput(buffered, Libraries::lzmaMember);
                case LZ4:
                    return new Lz4Input(buffered);
                case SNAPPY:
                    return new SnappyInput(buffered);
                case HADOOP:
                    return new HadoopBlockInput(buffered);
                default:
                    return new BZip2CompressorInputStream(buffered, true);
            }
        }

        /** The decoder would take almost any bytes for a header, and allocate the gigabytes that they ask for. */
        private static InputStream lzmaMember(InputStream in) throws IOException {
            in.mark(FileSignature.LZMA_HEADER_BYTES);
            byte[] header = in.readNBytes(FileSignature.LZMA_HEADER_BYTES);
            in.reset();
            if (new FileSignature(header).codec() != LZMA) {
                throw new IOException("it holds bytes that are not lzma");
            }
            return new LZMAInputStream(in);
        }
    }
}

package logtally.formats.read;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The archives that are read. Each constant is a class of its own, so a library is loaded only when it is met. */
enum Codec {
    GZIP(false) {
        @Override
        InputStream unpack(InputStream packed) {
            return new GzipInput(packed);
        }
    },
    BZIP2(true) {
        @Override
        InputStream unpack(InputStream packed) throws IOException {
            return new BZip2CompressorInputStream(new BufferedInputStream(packed, BUFFER_SIZE), true);
        }
    },
    ZSTD(false) {
        @Override
        InputStream unpack(InputStream packed) throws IOException {
            return new ZstdInputStreamNoFinalizer(new LastByteApart(packed)).setLongMax(LONGEST_ZSTD_WINDOW);
        }
    },
    XZ(true) {
        @Override
        InputStream unpack(InputStream packed) throws IOException {
            return new XZInputStream(new BufferedInputStream(packed, BUFFER_SIZE));
        }
    };

    static final int BUFFER_SIZE = 64 << 10;
    /** As {@code zstd --long=31} writes. */
    private static final int LONGEST_ZSTD_WINDOW = 31;

    /** Whether a read that fails may have unpacked some bytes, in order, and does not say how many. */
    final boolean failsMidRead;

    Codec(boolean failsMidRead) {
        this.failsMidRead = failsMidRead;
    }

    /** Every member of the archive. Damage is an {@link IOException}. */
    abstract InputStream unpack(InputStream packed) throws IOException;
}

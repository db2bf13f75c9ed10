package logtally.formats.read;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Makes archives. */
final class Archives {
    private Archives() {}

    static byte[] pack(Codec codec, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out =
                switch (codec) {
                    case GZIP -> new GZIPOutputStream(packed);
                    case BZIP2 -> new BZip2CompressorOutputStream(packed, 1);
                    case ZSTD -> new ZstdOutputStream(packed).setChecksum(true);
                    case XZ -> new XZOutputStream(packed, new LZMA2Options(0));
                }) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    static byte[] pack(Codec codec, String content) throws IOException {
        return pack(codec, Readings.bytes(content));
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            all.writeBytes(part);
        }
        return all.toByteArray();
    }
}

package logtally.formats.read;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import logtally.formats.codec.Codec;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.ExtraField;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;
import org.apache.commons.io.EndianUtils;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAOutputStream;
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
                    case LZMA -> new LZMAOutputStream(packed, new LZMA2Options(0), -1);
                    case SNAPPY -> new FramedSnappyCompressorOutputStream(packed);
                    case DEFLATE -> HadoopFiles.codec("Default").createOutputStream(packed);
                    case HADOOP -> HadoopFiles.codec("Snappy").createOutputStream(packed);
                    case LZ4 ->
                        new FramedLZ4CompressorOutputStream(
                                packed,
                                new FramedLZ4CompressorOutputStream.Parameters(
                                        FramedLZ4CompressorOutputStream.BlockSize.K64));
                }) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    static byte[] pack(Codec codec, String content) throws IOException {
        return pack(codec, Readings.bytes(content));
    }

    /** As {@code lz4 -l} writes, with a block for each text. */
    static byte[] legacyLz4(String... blocks) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(Readings.bytes("\2!L\30"));
        for (String text : blocks) {
            byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(Readings.bytes(text));
            EndianUtils.writeSwappedInteger(packed, block.length);
            packed.write(block);
        }
        return packed.toByteArray();
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            all.writeBytes(part);
        }
        return all.toByteArray();
    }

    static byte[] bgzipMember(String text) throws IOException {
        GzipParameters header = new GzipParameters();
        header.setExtraField(new ExtraField().addSubField("BC", new byte[2]));
        return gzip(header, Readings.bytes(text));
    }

    /** Its content shows through, as it does wherever packing gains nothing. */
    static byte[] storedGzip(byte[] content) throws IOException {
        GzipParameters header = new GzipParameters();
        header.setCompressionLevel(0);
        return gzip(header, content);
    }

    private static byte[] gzip(GzipParameters header, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GzipCompressorOutputStream(packed, header)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}

package logtally.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Access logs to count. */
final class Logs {
    private static final List<String> PATHS = List.of(
            "/",
            "/${user.name}/",
            "/it's/",
            "/caf\u00c3\u00a9/",
            "/caf\u00e9/",
            "/a\\\\b/",
            "/a,b/",
            "/cr\rlf/",
            "/=1+1/");

    private Logs() {}

    /** Three days in the combined format, with awkward paths, CRLFs, and a few lines that are none. */
    static byte[] access(long seed, int lines) {
        Random random = new Random(seed);
        StringBuilder log = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            String client = "10." + random.nextInt(3) + "." + random.nextInt(4) + "." + random.nextInt(200);
            String path = PATHS.get(random.nextInt(PATHS.size())) + random.nextInt(1 + random.nextInt(5000));
            log.append(client + " - - [1" + random.nextInt(3) + "/Mar/2025:10:00:00 +0000] \"GET " + path
                            + " HTTP/1.1\" ")
                    .append(random.nextInt(5) == 0 ? 404 : 200)
                    .append(" " + random.nextInt(9999) + " \"-\" \"curl\"")
                    .append(random.nextInt(1000) == 0 ? "\r\ntorn\n" : "\n");
        }
        return log.toString().getBytes(ISO_8859_1);
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    /** One frame of one block that is stored as it is, which needs no library to write. */
    static byte[] zstd(byte[] content) {
        int magic = 0xFD2FB528;
        byte oneSegmentWithFourByteSize = (byte) 0xA0;
        int lastRawBlock = content.length << 3 | 1;
        return ByteBuffer.allocate(12 + content.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(magic)
                .put(oneSegmentWithFourByteSize)
                .putInt(content.length)
                .putShort((short) lastRawBlock)
                .put((byte) (lastRawBlock >> Short.SIZE))
                .put(content)
                .array();
    }
}

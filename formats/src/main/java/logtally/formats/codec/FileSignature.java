package logtally.formats.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import logtally.core.Failure;
import logtally.core.input.Source;
import org.jspecify.annotations.Nullable;

/**
 * What the first bytes of a file say about it. A first line is enough to tell most. The detector
 * of Commons Compress takes text that begins with "BZh" or "x^" for an archive, and one cut in its signature for text.
 */
public final class FileSignature {
    public static final String AVRO = "Obj\1";
    public static final String SEQUENCE_FILE = "SEQ\6";
    static final int LZMA_HEADER_BYTES = 13;

    private static final int MAX_LZMA_PROPERTIES = 224;
    private static final int MIN_LZMA_DICTIONARY = 4096;
    private static final long MAX_LZMA_SIZE = 1L << 38;
    private static final String ZLIB_LEVELS = "\1^\234\332";
    /** Eight times the codecs' usual buffer. From here on, a length could be two characters of UTF-16. */
    private static final int MAX_HADOOP_CHUNK = (2 << 20) - 1;

    /** Begins an ORC file, and stands again in its last bytes. */
    private static final String ORC = "ORC";

    private static final int TAR_OFFSET = 257;
    private static final String UNPACK = "unpack it first, or pipe its files in";
    private static final String EXPORT = "export it as text first";

    /** Signature, what it is, and the way out. Counted as text, any of these would give nonsense without a warning. */
    private static final String[][] REFUSED = {
        {"PK\3\4", "a zip archive", UNPACK},
        {"PK\5\6", "a zip archive", UNPACK},
        {"PK\7\b", "a zip archive", UNPACK},
        {"7z\274\257\47\34", "a 7z archive", UNPACK},
        {"Rar!\32\7", "a RAR archive", UNPACK},
        {"\37\235", "a compress (.Z) archive", UNPACK},
        {"LZIP\1", "an lzip archive", UNPACK},
        {"\211LZO\0", "an lzop archive", UNPACK},
        {"ElfFile\0", "a Windows event log", EXPORT},
        {"\324\303\262\241", "a packet capture", EXPORT},
        {"LPKSHHRH", "a systemd journal", EXPORT},
        {"SQLite format 3\0", "an SQLite database", EXPORT},
        {"\320\317\21\340\241\261", "an Office document", EXPORT},
    };

    /** One character for each byte. */
    private final String start;

    public FileSignature(byte[] start) {
        this.start = new String(start, ISO_8859_1);
    }

    /** Null for anything but an archive that can be read. */
    @Nullable
    public Codec codec() {
        if (begins("\37\213", 1)) {
            return Codec.GZIP;
        }
        if (begins("(\265/\375", 2) || isSkippableFrame()) {
            return Codec.ZSTD;
        }
        if (begins("\3757zXZ\0", 1)) {
            return Codec.XZ;
        }
        if (begins("\4\"M\30", 2) || begins("\2!L\30", 2)) {
            return Codec.LZ4;
        }
        if (begins("\377\6\0\0sNaPpY", 2)) {
            return Codec.SNAPPY;
        }
        if (hasZlibHeader() && ZlibInput.begins(start.getBytes(ISO_8859_1))) {
            return Codec.DEFLATE;
        }
        if (isHadoopBlock()) {
            return Codec.HADOOP;
        }
        return isBzip2() ? Codec.BZIP2 : isLzma() ? Codec.LZMA : null;
    }

    /** Whether it may be of a kind that has no signature, which is told by more than its first line. */
    public boolean needsMoreThanLine() {
        return hasZlibHeader() || start.startsWith("\0") || start.startsWith(ORC) || start.startsWith("PAR");
    }

    private boolean hasZlibHeader() {
        return start.length() >= 2 && start.charAt(0) == 'x' && ZLIB_LEVELS.indexOf(start.charAt(1)) >= 0;
    }

    /** Two lengths that fit each other, and then a chunk. UTF-16 and UTF-32 fail on the second length or the chunk. */
    private boolean isHadoopBlock() {
        if (start.length() <= 2 * Integer.BYTES || start.charAt(0) != 0) {
            return false;
        }
        ByteBuffer header = ByteBuffer.wrap(start.getBytes(ISO_8859_1));
        int unpacked = header.getInt();
        int packed = header.getInt();
        int mostPacked = unpacked + unpacked / 6 + 32; // Snappy's bound, which is above lz4's.
        int first = header.get(header.position()) & 0xFF;
        if (unpacked <= 0 || packed <= 1 || packed > Math.min(mostPacked, MAX_HADOOP_CHUNK) || first == 0) {
            return false;
        }
        if (packed <= header.remaining()) {
            return HadoopBlockInput.hasFirstChunk(header.array());
        }
        // A short file is either cut, or text after NULs. Both codecs mostly begin with a byte that is not ASCII.
        return start.length() == TextSample.USUAL_BYTES || first > Byte.MAX_VALUE || first == unpacked;
    }

    public boolean isSequenceFile() {
        return start.startsWith(SEQUENCE_FILE);
    }

    /** The count of the header's entries follows, which is small. In a row of Hive's text, a cell would. */
    public boolean isAvro() {
        int after = AVRO.length();
        return start.startsWith(AVRO)
                && (start.length() == after || start.charAt(after) < ' ' || start.contains("avro."));
    }

    /** It has no signature, but nearly always begins the same. Other headers must hold values that an encoder writes. */
    private boolean isLzma() {
        if (start.length() < LZMA_HEADER_BYTES) {
            return begins("]\0\0", 2);
        }
        if (start.lastIndexOf('\0', Integer.BYTES) < 0) {
            return false; // A dictionary's size has one, and most text has none.
        }
        ByteBuffer header = ByteBuffer.wrap(start.getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
        int properties = header.get() & 0xFF;
        int dictionary = header.getInt();
        long size = header.getLong();
        int oddPart = dictionary >>> Integer.numberOfTrailingZeros(dictionary);
        boolean isDictionary = dictionary >= MIN_LZMA_DICTIONARY && (oddPart <= 3 || start.startsWith("]\0\0"));
        boolean isSize = size == -1 || (start.startsWith("]") && size >= 0 && size < MAX_LZMA_SIZE);
        return properties <= MAX_LZMA_PROPERTIES && isDictionary && isSize;
    }

    /** Also true of a file that was cut inside the signature, if at least {@code least} bytes are left. */
    private boolean begins(String signature, int least) {
        return start.startsWith(signature) || (start.length() >= least && signature.startsWith(start));
    }

    private boolean isSkippableFrame() {
        return start.startsWith("*M\30", 1) && (start.charAt(0) & 0xF0) == 0x50;
    }

    /** "BZh" could begin a text, so the block size and the mark of a first block, or of the end, must follow. */
    private boolean isBzip2() {
        if (!start.startsWith("BZh") || start.length() < 4 || start.charAt(3) < '1' || start.charAt(3) > '9') {
            return false;
        }
        String header = start.substring(0, 4);
        return begins(header + "1AY&SY", 4) || begins(header + "\27rE8P\220", 4);
    }

    /** The charset to decode from, or null to take the bytes as they are. A byte-order mark outranks the option. */
    @Nullable
    public String charset(@Nullable String encoding) {
        if (start.startsWith("\377\376\0\0") || start.startsWith("\0\0\376\377")) {
            return "UTF-32";
        }
        if (start.startsWith("\377\376") || start.startsWith("\376\377")) {
            return "UTF-16";
        }
        return start.startsWith("\357\273\277") ? null : encoding;
    }

    public void refuseIfNotText(Source source) {
        if (start.startsWith("ustar\0", TAR_OFFSET) || start.startsWith("ustar  \0", TAR_OFFSET)) {
            throw refusal(source, "a tar archive", UNPACK);
        }
        if (isOrc() || isParquet()) {
            throw Failure.run(
                    source + " is " + (isOrc() ? "an ORC" : "a Parquet")
                            + " file, which is read from its end and so not from a pipe, an archive or a bundle; name the file itself");
        }
        for (String[] kind : REFUSED) {
            if (start.startsWith(kind[0])) {
                throw refusal(source, kind[1], kind[2]);
            }
        }
    }

    /**
     * A text may begin with the same word. In ORC there follows the length of a packed chunk, whose high byte is nearly
     * always 0; or an index whose first entry counts values; or, if there are no rows, a footer.
     */
    public boolean isOrc() {
        return mayBeOrc() && start.matches("(?s)ORC(..\\x00|\\n.\\x12.\\x08|\\x08\\x03\\x10).*");
    }

    /** A page's header follows, or a footer; in an encrypted file, a length. */
    public boolean isParquet() {
        return start.startsWith("PAR1\25") || (start.startsWith("PAR") && start.matches("(?s)PAR[1E]...\\x00.*"));
    }

    /** Written without an index, an ORC file can begin with a column of text, and only its end tells it. */
    public boolean mayBeOrc() {
        return start.startsWith(ORC);
    }

    private static Failure refusal(Source source, String kind, String wayOut) {
        return Failure.run(source + " is " + kind + ", which logtally does not read; " + wayOut);
    }
}

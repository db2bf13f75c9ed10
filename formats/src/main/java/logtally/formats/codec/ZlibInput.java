package logtally.formats.codec;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Every zlib stream (RFC 1950) of a file, as Hadoop's {@code .deflate}. The JDK's stream stops after the first. */
final class ZlibInput extends InflaterInputStream {
    private static final byte DEFAULT_LEVEL = (byte) 0x9C;
    /** Text does not unpack this far by chance. */
    private static final int TELLING_BYTES = 256;

    private static final int TRIAL_BYTES = 4 << 10;

    ZlibInput(InputStream in, int bufferSize) {
        super(in, new Inflater(), bufferSize);
    }

    /** Given a header. That can also be text, such as {@code x^} or a Hive row's first cell, so what follows must unpack. */
    static boolean begins(byte[] start) {
        Inflater trial = new Inflater();
        try {
            trial.setInput(start);
            byte[] unpacked = new byte[TRIAL_BYTES];
            int count = 1;
            while (count > 0) {
                count = trial.inflate(unpacked);
            }
            return trial.finished() || start[1] == DEFAULT_LEVEL || start.length >= TELLING_BYTES;
        } catch (DataFormatException e) {
            return start[1] == DEFAULT_LEVEL;
        } finally {
            trial.end();
        }
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        int count = super.read(bytes, from, length);
        while (count < 0 && beginMember()) {
            count = super.read(bytes, from, length);
        }
        return count;
    }

    private boolean beginMember() throws IOException {
        if (inf.needsDictionary()) {
            throw new ZipException("it needs a dictionary");
        }
        int left = inf.getRemaining();
        if (left == 0) {
            len = Math.max(0, in.read(buf));
            left = len;
        }
        if (left > 0) {
            inf.reset();
            inf.setInput(buf, len - left, left);
        }
        return left > 0;
    }

    @Override
    public void close() throws IOException {
        inf.end();
        super.close();
    }
}

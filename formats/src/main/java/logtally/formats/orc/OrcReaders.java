package logtally.formats.orc;

import java.io.IOException;
import logtally.formats.storage.ByteRanges;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.util.StreamWrapperFileSystem;

/** Opens ORC's reader, which wants Hadoop's kind of file, on the ranges of any. */
public final class OrcReaders {
    private OrcReaders() {}

    /** Its timestamps do not depend on this machine's zone. */
    public static Reader open(ByteRanges file) throws IOException {
        Configuration none = new Configuration(false);
        Path name = new Path("/table");
        return OrcFile.createReader(
                name,
                OrcFile.readerOptions(none)
                        .filesystem(new StreamWrapperFileSystem(
                                new FSDataInputStream(new Input(file)), name, file.size(), none))
                        .maxLength(file.size())
                        .useUTCTimestamp(true)
                        .convertToProlepticGregorian(true));
    }

    /** It holds nothing open, so it outlasts the readers that close it. */
    private static final class Input extends FSInputStream {
        private final ByteRanges file;
        private long position;

        Input(ByteRanges file) {
            this.file = file;
        }

        @Override
        public int read(byte[] into, int from, int length) {
            int count = (int) Math.max(0, Math.min(length, file.size() - position));
            if (count > 0) {
                file.read(position, into, from, count);
            }
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public void seek(long newPosition) {
            position = newPosition;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public boolean seekToNewSource(long target) {
            return false;
        }
    }
}

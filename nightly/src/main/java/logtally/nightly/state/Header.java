package logtally.nightly.state;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.net.URI;
import logtally.core.Failure;
import logtally.core.query.Query;
import logtally.formats.storage.Storages;

/** The line of plain text that opens every stored file, and says which version of the format follows. */
final class Header {
    private static final int VERSION = 1;
    private static final String START = "logtally state ";
    private static final int MAX_BYTES = 24;

    private Header() {}

    static void write(OutputStream out) throws IOException {
        out.write((START + VERSION + "\n").getBytes(US_ASCII));
    }

    /** Leaves the stream after the header. */
    static void check(InputStream in, URI file) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n' && next >= 0 && line.length() < MAX_BYTES; next = in.read()) {
            line.append((char) next);
        }
        String version = line.indexOf(START) == 0 ? line.substring(START.length()) : "";
        if (!Query.isNumber(version)) {
            throw new StreamCorruptedException("it does not begin as a state file does");
        }
        if (!version.equals(Integer.toString(VERSION))) {
            throw Failure.run(Storages.nameOf(file) + " is in version " + version
                    + " of the format, and this logtally reads version " + VERSION + "; use a newer logtally");
        }
    }
}

package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import logtally.core.Failure;
import logtally.core.Printable;

/** A run's standard streams. Results go to {@link #out}, and everything else through {@link #say}. */
final class Streams {
    /** The reader of standard output has gone, as after {@code | head}. That is no failure. */
    static final class ClosedPipe extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final Set<String> NAMES_OF_INPUT = Set.of("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0");

    final InputStream in;
    final OutputStream out;
    final PrintStream err;

    /** The numbers of the descriptors that are terminals. */
    private final String terminals;

    Streams(InputStream in, OutputStream out, OutputStream err, String terminals) {
        this.in = in;
        this.out = new Results(out);
        this.err = new PrintStream(err, true, UTF_8);
        this.terminals = terminals;
    }

    static Streams ofProcess() {
        String told = System.getProperty("logtally.terminals");
        return new Streams(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                told != null ? told : terminalsInProc());
    }

    /** Java cannot ask of one stream whether it is a terminal. The launcher tells; under {@code hadoop jar}, Linux does. */
    private static String terminalsInProc() {
        StringBuilder found = new StringBuilder();
        for (int descriptor = 0; descriptor <= 2; descriptor++) {
            try {
                String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                        .toString();
                found.append(device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") ? descriptor : "");
            } catch (IOException e) {
                break;
            }
        }
        return found.toString();
    }

    /**
     * If standard input was closed, the JVM reuses descriptor 0 for its own lib/modules, which would be read as a log.
     */
    void refuseClosedInput(List<String> inputs) {
        if (!Collections.disjoint(inputs, NAMES_OF_INPUT) && isJavasModules(Path.of("/dev/stdin"))) {
            throw Failure.run("cannot read standard input: it is closed");
        }
    }

    private static boolean isJavasModules(Path file) {
        try {
            return Files.isSameFile(file, Path.of(System.getProperty("java.home"), "lib", "modules"));
        } catch (IOException e) {
            return false;
        }
    }

    boolean inIsTerminal() {
        return terminals.contains("0");
    }

    boolean outIsTerminal() {
        return terminals.contains("1");
    }

    boolean errIsTerminal() {
        return terminals.contains("2");
    }

    /** As {@link #out}, but what comes after the reader has left is dropped, and the run goes on. */
    OutputStream outUntilClosed() {
        return new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                try {
                    out.write(bytes, from, length);
                } catch (ClosedPipe e) {
                    out = OutputStream.nullOutputStream();
                }
            }
        };
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    /** A message may quote logs and file names, so nothing in it but its line breaks reaches the terminal raw. */
    void say(String message) {
        StringJoiner lines = new StringJoiner("\n", "logtally: ", "\n");
        for (String line : message.split("\n", -1)) {
            lines.add(Printable.of(line));
        }
        err.print(lines);
    }

    void warn(String message) {
        say("warning: " + message);
    }

    private static final class Results extends FilterOutputStream {
        Results(OutputStream out) {
            super(out);
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            try {
                out.write(bytes, from, length);
            } catch (IOException e) {
                throw isBrokenPipe(e) ? new ClosedPipe() : Failure.io("cannot write the result", e);
            }
        }

        /**
         * Java reports EPIPE only by the system's message, which may be translated. So this breaks a pipe of its own
         * and compares the messages.
         */
        private static boolean isBrokenPipe(IOException fault) {
            try {
                Pipe pipe = Pipe.open();
                pipe.source().close();
                try (Pipe.SinkChannel sink = pipe.sink()) {
                    sink.write(ByteBuffer.allocate(1));
                }
                return false;
            } catch (IOException known) {
                return Objects.equals(known.getMessage(), fault.getMessage());
            }
        }
    }
}

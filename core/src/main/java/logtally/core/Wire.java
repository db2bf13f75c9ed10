package logtally.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** The binary form in which plans, slices and accounts travel between the processes of one run. No other build reads it. */
public final class Wire {
    private static final int MORE = 0x80;
    private static final int BITS_PER_BYTE = 7;

    private Wire() {}

    /** Writes values for a {@link Reader} to take in the same order. */
    public static final class Writer {
        private final ByteBuilder out = new ByteBuilder();

        public Writer number(long value) {
            long rest = (value << 1) ^ (value >> (Long.SIZE - 1));
            for (; (rest & -MORE) != 0; rest >>>= BITS_PER_BYTE) {
                out.appendByte((int) rest | MORE);
            }
            out.appendByte((int) rest);
            return this;
        }

        public Writer flag(boolean value) {
            return number(value ? 1 : 0);
        }

        public Writer text(String value) {
            return bytes(value.getBytes(UTF_8));
        }

        public Writer bytes(byte[] value) {
            number(value.length);
            out.append(value);
            return this;
        }

        public Writer optionalText(@Nullable String value) {
            return value == null ? flag(false) : flag(true).text(value);
        }

        public Writer texts(Collection<String> values) {
            return list(values, (value, writer) -> writer.text(value));
        }

        public <T> Writer list(Collection<T> values, BiConsumer<T, Writer> writeOne) {
            number(values.size());
            values.forEach(value -> writeOne.accept(value, this));
            return this;
        }

        public byte[] toBytes() {
            return out.toArray();
        }

        /** Letters, digits, {@code -} and {@code _}: safe in a job's configuration, an environment and a line. */
        public String toBase64() {
            return Base64.getUrlEncoder().withoutPadding().encodeToString(toBytes());
        }
    }

    /** Reads what a {@link Writer} wrote. */
    public static final class Reader {
        private final ByteBuffer in;

        public Reader(byte[] bytes) {
            in = ByteBuffer.wrap(bytes);
        }

        public static Reader ofBase64(String text) {
            return new Reader(Base64.getUrlDecoder().decode(text));
        }

        public long number() {
            long value = 0;
            int next = MORE;
            for (int shift = 0; (next & MORE) != 0; shift += BITS_PER_BYTE) {
                next = in.get();
                value |= (long) (next & (MORE - 1)) << shift;
            }
            return (value >>> 1) ^ -(value & 1);
        }

        public boolean hasMore() {
            return in.hasRemaining();
        }

        public int integer() {
            return Math.toIntExact(number());
        }

        public boolean flag() {
            return number() != 0;
        }

        public String text() {
            return new String(bytes(), UTF_8);
        }

        public byte[] bytes() {
            byte[] bytes = new byte[integer()];
            in.get(bytes);
            return bytes;
        }

        public @Nullable String optionalText() {
            return flag() ? text() : null;
        }

        public List<String> texts() {
            List<String> texts = new ArrayList<>();
            for (int left = integer(); left > 0; left--) {
                texts.add(text());
            }
            return texts;
        }

        public <T> List<T> list(Function<Reader, T> readOne) {
            List<T> values = new ArrayList<>();
            for (int left = integer(); left > 0; left--) {
                values.add(readOne.apply(this));
            }
            return values;
        }
    }
}

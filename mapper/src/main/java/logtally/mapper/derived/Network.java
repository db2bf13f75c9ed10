package logtally.mapper.derived;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.bytes.Span;
import logtally.parse.field.Address;
import org.jspecify.annotations.Nullable;

/** A CIDR range, in the bits of an IPv6 address. A single address is a range of one. */
public final class Network {
    private static final Pattern CIDR = Pattern.compile("([0-9a-fA-F:.]+)(?: */ *([0-9]{1,3}))?");
    /** What was surely meant as a range: a bad address or length, a netmask, a first and last address, stars. */
    private static final Pattern ATTEMPT = Pattern.compile("[0-9]+(?:\\.[0-9]+){2,4} */ *-?[0-9.]*"
            + "|[0-9a-fA-F]*+:[0-9a-fA-F]*+:[0-9a-fA-F:.]*+ */ *-?[0-9]*"
            + "|[0-9]+(?:\\.[0-9]+){3} *- *[0-9]+(?:\\.[0-9]+){3}"
            + "|[0-9]+(?:\\.(?:[0-9]+|\\*)){2}\\.\\*");

    public final long high;
    public final long low;
    public final int bits;

    private Network(Address address, int bits) {
        this.bits = bits;
        high = firstBits(address.high, bits);
        low = firstBits(address.low, bits - Long.SIZE);
    }

    /** Null if the text is not an address or a range. Bits after the range's length are ignored. */
    public static @Nullable Network parse(String text) {
        Matcher parts = CIDR.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        Span start = Span.of(parts.group(1));
        Address address = new Address();
        int bits = parts.group(2) == null
                ? Address.BITS
                : Integer.parseInt(parts.group(2)) + (text.indexOf(':') < 0 ? Address.MAPPED_BITS : 0);
        return address.parse(start.bytes, start.from, start.to) && bits <= Address.BITS
                ? new Network(address, bits)
                : null;
    }

    /** Whether the other starts in this one. */
    boolean covers(Network other) {
        return covers(other.high, other.low);
    }

    /** {@code ::/0} takes in the mapped addresses, but is not written with IPv4 clients in mind. */
    boolean contains(Address address) {
        return covers(address.high, address.low) && (bits >= Address.MAPPED_BITS || !address.isV4());
    }

    private boolean covers(long otherHigh, long otherLow) {
        return firstBits(otherHigh, bits) == high && firstBits(otherLow, bits - Long.SIZE) == low;
    }

    public static boolean isAttempt(String text) {
        return ATTEMPT.matcher(text).matches();
    }

    public static long firstBits(long word, int count) {
        return count <= 0 ? 0 : word & -1L << Math.max(0, Long.SIZE - count);
    }
}

package logtally.mapper.derived;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A {@link Network} of a lookup table, with its row. */
final class AddressRange {
    /** By their start, and a range before those inside it. */
    static final Comparator<AddressRange> ORDER = (left, right) -> {
        int byStart = left.compareStart(right.network.high, right.network.low);
        return byStart != 0 ? byStart : Integer.compare(left.network.bits, right.network.bits);
    };

    final LookupRow row;
    /** The smallest range around this one. */
    @Nullable
    AddressRange parent;

    final Network network;

    AddressRange(Network network, LookupRow row) {
        this.network = network;
        this.row = row;
    }

    int compareStart(long high, long low) {
        return network.high != high ? Long.compareUnsigned(network.high, high) : Long.compareUnsigned(network.low, low);
    }
}

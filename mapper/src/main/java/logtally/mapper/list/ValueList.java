package logtally.mapper.list;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.Sizes;
import logtally.core.query.Comparison;
import logtally.core.query.ListItem;
import logtally.core.query.SideFile;
import logtally.core.table.KeyTable;
import logtally.mapper.derived.Network;
import logtally.parse.field.Address;
import logtally.parse.text.Values;

/**
 * The items of a list, ready to be searched. A value costs one probe of a hash table, an address one for each length of
 * network in the list, and a number a search among ranges that do not overlap. Once built it is read-only.
 */
public final class ValueList {
    /** In {@link #table}, a network is stored under its prefix length, and a plain value under this. */
    private static final int VALUE = -1;

    private static final int STATUS_DIGITS = 3;
    private static final Pattern CLASS = Pattern.compile("\\d[xX]{2}");
    /** What was surely meant as a range. A path with two dots in it is a value. */
    private static final Pattern RANGE = Pattern.compile("(-?\\d[^/]*?|)\\.\\.(-?\\d[^/]*|)");

    /** By condition and files, so that each is built once in a process and not once for each thread. */
    private static final Map<List<String>, ValueList> BUILT = new ConcurrentHashMap<>();

    private final KeyTable table = new KeyTable(Hash.random());
    /** A bit for the first digit of each class. */
    private int classes;
    /** From the start of each range to its end. */
    private final TreeMap<Decimal, Decimal> ranges = new TreeMap<>(Decimal::compareWith);
    /** The lengths that networks have, in bits of an IPv6 address. */
    private final BitSet lengths = new BitSet();

    private ValueList(Comparison condition, Map<String, SideFile> files, Function<SideFile, Path> sideFiles) {
        for (ListItem item : condition.items) {
            String file = item.file();
            if (file == null) {
                add(item, UTF_8, "'" + condition + "'");
            } else {
                ListFile.read(
                        file,
                        sideFiles.apply(requireNonNull(files.get(file))),
                        (line, place) -> add(line, ISO_8859_1, place));
            }
        }
    }

    /** Refuses an item that cannot be what it looks like. */
    public static ValueList of(Comparison condition, Map<String, SideFile> files, Function<SideFile, Path> sideFiles) {
        List<String> key = new ArrayList<>(List.of(condition.value));
        for (String file : condition.files()) {
            key.add(requireNonNull(files.get(file)).shippedName());
        }
        return BUILT.computeIfAbsent(key, unused -> new ValueList(condition, files, sideFiles));
    }

    private void add(ListItem item, Charset charset, String place) {
        String text = item.text;
        if (item.quoted || !(addNetwork(text, place) || addClass(text) || addRange(text, charset, place))) {
            table.entryOf(VALUE, Span.of(text.getBytes(charset)));
        }
    }

    private boolean addNetwork(String text, String place) {
        Network network = Network.parse(text);
        if (network == null && Network.isAttempt(text)) {
            throw refusal(place, text, "is not a network; write it as 192.0.2.0/24 or 2001:db8::/32");
        }
        if (network != null) {
            lengths.set(network.bits);
            table.entryOf(
                    network.bits, keyOf(network.high, network.low, network.bits, Span.of(new byte[2 * Long.BYTES])));
        }
        return network != null;
    }

    private static Span keyOf(long high, long low, int bits, Span into) {
        Bytes.putWord(into.bytes, 0, Network.firstBits(high, bits));
        Bytes.putWord(into.bytes, Long.BYTES, Network.firstBits(low, bits - Long.SIZE));
        return into;
    }

    private boolean addClass(String text) {
        boolean isClass = CLASS.matcher(text).matches();
        classes |= isClass ? 1 << (text.charAt(0) - '0') : 0;
        return isClass;
    }

    private boolean addRange(String text, Charset charset, String place) {
        Matcher ends = RANGE.matcher(new String(text.getBytes(charset), UTF_8));
        if (!ends.matches() || text.equals("..")) {
            return false;
        }
        Decimal from = Sizes.quantityOf(ends.group(1));
        Decimal to = Sizes.quantityOf(ends.group(2));
        if (from == null || to == null || from.compareWith(to) > 0) {
            throw refusal(place, text, "is not a range; give two numbers, the lower first, as in 200..304");
        }
        Map.Entry<Decimal, Decimal> overlapped = ranges.floorEntry(to);
        for (; overlapped != null && overlapped.getValue().compareWith(from) >= 0; overlapped = ranges.floorEntry(to)) {
            from = overlapped.getKey().compareWith(from) < 0 ? overlapped.getKey() : from;
            to = overlapped.getValue().compareWith(to) > 0 ? overlapped.getValue() : to;
            ranges.remove(overlapped.getKey());
        }
        ranges.put(from, to);
        return true;
    }

    private static Failure refusal(String place, String item, String fault) {
        return Failure.usage(
                Printable.of(place + ": '" + item + "' " + fault + ", or put it in quotes to mean that text"));
    }

    public boolean hasRanges() {
        return !ranges.isEmpty();
    }

    /** Whether text can only be a number that was written badly, as nothing else in the list could match it. */
    public boolean hasOnlyRanges() {
        return hasRanges() && table.size() == 0;
    }

    public boolean hasInRange(Decimal number) {
        Map.Entry<Decimal, Decimal> range = ranges.floorEntry(number);
        return range != null && range.getValue().compareWith(number) >= 0;
    }

    /** Searches all items but the ranges. For one thread. */
    public final class Search {
        private final Address address = new Address();
        private final Span key = Span.of(new byte[2 * Long.BYTES]);

        public boolean has(Span text) {
            return isInClass(text) || (!lengths.isEmpty() && isInNetwork(text)) || table.contains(VALUE, text);
        }

        private boolean isInClass(Span text) {
            return text.length() == STATUS_DIGITS
                    && Values.skipDigits(text.bytes, text.from, text.to) == text.to
                    && (classes >>> (text.bytes[text.from] - '0') & 1) != 0;
        }

        /**
         * An IPv4 client matches only IPv4 networks. {@code ::/0} covers its mapped address, but is not meant for it.
         */
        private boolean isInNetwork(Span text) {
            if (!address.parseClient(text)) {
                return false;
            }
            int shortest = address.isV4() ? Address.MAPPED_BITS : 0;
            for (int bits = lengths.nextSetBit(shortest); bits >= 0; bits = lengths.nextSetBit(bits + 1)) {
                if (table.contains(bits, keyOf(address.high, address.low, bits, key))) {
                    return true;
                }
            }
            return false;
        }
    }
}

package logtally.core.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.account.LineCounts;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;

/**
 * A reusable view of the line in which tallies travel: {@code query TAB period TAB key TAB member TAB tally}.
 *
 * <p>{@code member} is empty, and the line holds a {@link Tally}; or it is a letter for the measure and then one value
 * of an exact {@code distinct}, and the tally is 0. A period of a peak has its lines after the 0. In byte order a key's tallies come first and its members after.
 * Under {@link #ACCOUNTS} the key is a slice's id and the tally an encoded {@link LineCounts}.
 *
 * <p>For {@code --overlap} and {@code --cohorts} the key is a value, and {@code member} names one set that holds it.
 *
 * <p>A {@link RankedLine} has the same five columns, and accounts pass from one kind to the other unchanged.
 */
public final class ShuffleLine {
    /** The reserved period. It sorts before all others. */
    public static final String ACCOUNTS = "!accounts";

    public static final byte TAB = '\t';
    /** The letter of the first measure in a member. */
    public static final int FIRST_MEASURE = 'A';

    public byte[] bytes = new byte[0];
    public int from;
    /** Each the place of the tab after that column. */
    public int queryEnd;

    public int periodEnd;
    public int keyEnd;
    public int memberEnd;
    public int to;

    public ShuffleLine set(Span line) {
        bytes = line.bytes;
        from = line.from;
        to = line.to;
        queryEnd = Bytes.indexOf(bytes, from, to, TAB);
        periodEnd = Bytes.indexOf(bytes, queryEnd + 1, to, TAB);
        keyEnd = Bytes.indexOf(bytes, periodEnd + 1, to, TAB);
        memberEnd = bytes[keyEnd + 1] == TAB ? keyEnd + 1 : Bytes.indexOf(bytes, keyEnd + 1, to, TAB);
        if (memberEnd >= to) {
            throw Failure.run("this line does not come from logtally map: " + Printable.excerpt(line));
        }
        return this;
    }

    /** As {@link #set} for a copy of another line, with no search. */
    public void setCopy(ShuffleLine original, Span copy) {
        bytes = copy.bytes;
        from = copy.from;
        to = copy.to;
        queryEnd = original.queryEnd - original.from + from;
        periodEnd = original.periodEnd - original.from + from;
        keyEnd = original.keyEnd - original.from + from;
        memberEnd = original.memberEnd - original.from + from;
    }

    public int query() {
        return (int) Tally.parseCount(bytes, from, queryEnd);
    }

    public String period() {
        return text(queryEnd + 1, periodEnd);
    }

    public boolean isAccount() {
        return bytes[queryEnd + 1] == ACCOUNTS.charAt(0);
    }

    public boolean hasMember() {
        return memberEnd > keyEnd + 1;
    }

    /** How many lines the tally stands for; 0 for a member. */
    public long count() {
        return Tally.parseCount(bytes, memberEnd + 1, Bytes.indexOf(bytes, memberEnd + 1, to, ' '));
    }

    public int slice() {
        return (int) Tally.parseCount(bytes, periodEnd + 1, keyEnd);
    }

    public LineCounts account() {
        return LineCounts.decode(text(memberEnd + 1, to));
    }

    /** The first two columns, each with its tab. */
    public static byte[] prefix(int query, String period) {
        return (query + "\t" + period + "\t").getBytes(UTF_8);
    }

    public static Span ofAccount(int query, int slice, LineCounts account) {
        return Span.of(query + "\t" + ACCOUNTS + "\t" + slice + "\t\t" + account.encode());
    }

    String text(int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }
}

package logtally.parse.split;

import logtally.core.kernel.Kernels;
import logtally.parse.text.Escapes;

/** Splits on blanks, but a field that opens with a quote runs to the closing one. Backslashes pair with what follows. */
final class QuoteSplitter extends Splitter {

    @Override
    int split(byte[] bytes, int from, int to) {
        int found = 0;
        int at = from;
        for (int number = 1; found < numbers.length; number++) {
            while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
                at++;
            }
            if (at == to) {
                break;
            }
            int quote = bytes[at] == '"' ? 1 : 0;
            int end = quote == 1
                    ? Escapes.closingQuote(bytes, at + 1, to)
                    : Kernels.current().nextBlank(bytes, at, to);
            if (end + quote > to) {
                break;
            }
            if (number == numbers[found]) {
                fields[found++].value.set(bytes, at + quote, end);
            }
            at = end + quote;
        }
        return found;
    }
}

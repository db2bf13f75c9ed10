package logtally.parse.field;

import logtally.core.bytes.Span;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/**
 * The word before the client, if it can be {@code host[:port]}. Collectors put other words there, as
 * {@code docker logs --timestamps} does, and those have no value.
 */
public final class VirtualHost extends Field {
    /** The letters of {@code 20250310T100001Z}. */
    private static final String STAMP_LETTERS = "TZ";

    private final Field word;
    private final Address address = new Address();

    public VirtualHost(Field word) {
        this.word = word;
    }

    @Override
    public Span text() {
        Span text = word.text();
        int hostEnd = Address.withoutPort(text.bytes, text.from, text.to);
        return isName(text.bytes, text.from, hostEnd) || address.parseClient(text) ? text : value.setNone();
    }

    /** Servers also log their catch-all names, {@code _} and {@code *.example.com}. */
    private static boolean isName(byte[] bytes, int from, int to) {
        boolean likeStamp = Values.isDigit(bytes[from]);
        for (int at = from; at < to; at++) {
            int c = bytes[at];
            if (Values.isLetter(c) || c < 0) {
                likeStamp &= STAMP_LETTERS.indexOf(c) >= 0;
            } else if (!Values.isDigit(c) && c != '.' && c != '-' && c != '_' && c != '*') {
                return false;
            }
        }
        return !likeStamp;
    }
}

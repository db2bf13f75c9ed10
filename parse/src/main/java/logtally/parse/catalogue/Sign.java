package logtally.parse.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.query.Query;
import logtally.core.toml.TomlSection;
import logtally.parse.text.Values;

/** A text that the lines of a format have and those of other common formats lack. It spares detection the templates. */
public final class Sign {
    static final String TEXT = "text";

    private static final int ANYWHERE = 0;
    private static final int LAST_WORD = -1;

    /** The word of the line that must hold the text, counted from 1; or one of the constants. */
    private final int word;

    private final byte[] text;

    Sign(TomlSection table) {
        table.allowOnly(List.of(TEXT, "word"));
        text = table.text(TEXT).getBytes(UTF_8);
        String place = table.optionalText("word");
        if (text.length == 0
                || (place != null && !place.equals("last") && !(Query.isNumber(place) && place.length() < 4))) {
            throw table.wrong("word", "a sign has a 'text', and may have a 'word': its number from 1, or \"last\"");
        }
        word = place == null ? ANYWHERE : place.equals("last") ? LAST_WORD : Integer.parseInt(place);
    }

    public boolean isIn(byte[] bytes, int from, int to) {
        int start = word == LAST_WORD
                ? Math.max(from, Bytes.lastIndexOf(bytes, from, Values.trimSpaces(bytes, from, to), ' ') + 1)
                : from;
        for (int passed = 1; passed < word; passed++) {
            start = Values.skipSpaces(bytes, Values.find(bytes, start, to, ' '), to);
        }
        int end = word == ANYWHERE ? to : Values.find(bytes, start, to, ' ');
        int at = Values.find(bytes, start, end, text[0]);
        while (at < end && !Values.startsWith(bytes, at, end, text)) {
            at = Values.find(bytes, at + 1, end, text[0]);
        }
        return at < end;
    }
}

package logtally.parse.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logtally.core.bytes.Span;
import logtally.parse.template.Template;
import logtally.parse.text.Escapes;

/** Reads a format as it stands in a server's config, with or without its directive, quotes and nickname. */
final class ConfigText {
    private static final int MAX_LENGTH = 100_000;
    private static final String ESCAPE = "escape=";
    private static final char BARE = 0;

    private final String text;
    private final boolean nginx;
    private final List<Word> words = new ArrayList<>();
    private int at;
    /** Whether the text is a row of words with whole quotes, as a directive's arguments are. */
    private boolean wellFormed = true;

    private boolean hasSemicolon;

    private ConfigText(String text) {
        this.text = text;
        // Apache's config has ${variables} too.
        nginx = NginxSyntax.isUsedIn(text) && !isApacheDirective(text.strip().split(" ", -1)[0]);
        readWords();
    }

    static void checkLength(String option) {
        if (option.length() > MAX_LENGTH) {
            throw Template.refusal("the format is longer than " + MAX_LENGTH + " characters; shorten it");
        }
    }

    static Template parse(String option) {
        checkLength(option);
        ConfigText config = new ConfigText(option.replace("\r\n", "\n").replace("\\\n", ""));
        Template template = config.nginx ? config.nginx() : config.apache();
        // Where quotes are not escaped, one before a space may as well be inside the last field.
        template.extras = template.escaped ? Template.Extras.AT_QUOTE : Template.Extras.NONE;
        return template;
    }

    private Template nginx() {
        boolean directive = startsWith("log_format");
        int next = directive ? 1 : 0;
        if (next + 1 < words.size() && words.get(next).isName()) {
            next++;
        }
        boolean saysEscape = next < words.size() && words.get(next).text.startsWith(ESCAPE);
        String escape = saysEscape ? words.get(next++).text.substring(ESCAPE.length()) : "default";
        List<Word> pieces = words.subList(next, words.size());
        if (!directive && !(wellFormed && arePieces(pieces, saysEscape || hasSemicolon))) {
            String format = saysEscape ? text.substring(words.get(next - 1).end).strip() : text;
            return NginxSyntax.parse(unescape(format), escape);
        }
        checkWellFormed();
        StringBuilder format = new StringBuilder();
        for (Word piece : pieces) {
            format.append(unescape(piece.text));
        }
        return NginxSyntax.parse(format.toString(), escape);
    }

    /** Tells {@code "$a " "$b"}, which the config's quotes hold, from {@code "$a" "$b"}, whose quotes are logged. */
    private static boolean arePieces(List<Word> pieces, boolean likeDirective) {
        boolean likeConfig = likeDirective;
        for (Word piece : pieces) {
            if (piece.quote == BARE) {
                return false;
            }
            likeConfig |= piece.quote == '\'' || !piece.text.strip().equals(piece.text);
        }
        return likeConfig || (pieces.size() == 1 && pieces.get(0).holdsSeveral('$'));
    }

    private Template apache() {
        if (!words.isEmpty() && isApacheDirective(words.get(0).text)) {
            checkWellFormed();
            int index = startsWith("LogFormat") ? 1 : 2; // The others name a file first.
            if (words.size() > index + 2) {
                throw Template.refusal("text follows the format and its nickname; paste one directive, with \\\" for"
                        + " each quote inside it, between single quotes of the shell");
            }
            return ApacheSyntax.parse(index < words.size() ? unescape(words.get(index).text) : "");
        }
        boolean quoted = wellFormed
                && (words.size() == 1 || (words.size() == 2 && words.get(1).isName()))
                && words.get(0).quote != BARE
                && words.get(0).holdsSeveral('%');
        return ApacheSyntax.parse(unescape(quoted ? words.get(0).text : text));
    }

    private static boolean isApacheDirective(String word) {
        return List.of("logformat", "customlog", "globallog").contains(word.toLowerCase(Locale.ROOT));
    }

    private boolean startsWith(String directive) {
        return !words.isEmpty() && words.get(0).text.equalsIgnoreCase(directive);
    }

    private void checkWellFormed() {
        if (!wellFormed) {
            throw Template.refusal("the directive's quotes do not pair up, or text follows it; paste one whole"
                    + " directive, quoted so that the shell leaves it alone");
        }
    }

    private void readWords() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (Character.isWhitespace(c)) {
                at++;
            } else if (c == '#') {
                int lineEnd = text.indexOf('\n', at);
                at = lineEnd < 0 ? text.length() : lineEnd;
            } else if (c == ';' && nginx) {
                hasSemicolon = true;
                at++;
            } else {
                wellFormed &= !hasSemicolon;
                readWord(c == '"' || c == '\'' ? c : BARE);
            }
        }
    }

    private void readWord(char quote) {
        int start = quote == BARE ? at : at + 1;
        int end = start;
        while (end < text.length() && (quote == BARE ? !endsWord(end) : text.charAt(end) != quote)) {
            end = Math.min(text.length(), end + (text.charAt(end) == '\\' ? 2 : 1));
        }
        at = quote == BARE ? end : end + 1;
        wellFormed &= at == text.length() || (at < text.length() && endsWord(at));
        words.add(new Word(text.substring(start, end), quote, Math.min(at, text.length())));
    }

    private boolean endsWord(int index) {
        return Character.isWhitespace(text.charAt(index)) || (nginx && text.charAt(index) == ';');
    }

    /** Also drops a line end at the end, which a format read from a file has. */
    private static String unescape(String text) {
        Span decoded = Escapes.ofConfig().decode(Span.of(text));
        while (decoded.length() > 0 && "\r\n".indexOf(decoded.bytes[decoded.to - 1]) >= 0) {
            decoded.to--;
        }
        return decoded.toString();
    }

    private static final class Word {
        final String text;
        final char quote;
        final int end;

        Word(String text, char quote, int end) {
            this.text = text;
            this.quote = quote;
            this.end = end;
        }

        /** Whether it could be the format's nickname. */
        boolean isName() {
            return quote == BARE && text.indexOf('$') < 0 && text.indexOf('%') < 0 && !text.startsWith(ESCAPE);
        }

        boolean holdsSeveral(char mark) {
            return text.indexOf(mark) != text.lastIndexOf(mark);
        }
    }
}

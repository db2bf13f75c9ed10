package logtally.mapper.derived;

import logtally.core.bytes.Bytes;
import logtally.parse.text.Values;

/** Tells the names in a message that vary though they need no digit: hosts, files and users. Each {@code endOf} returns its start if it finds none. */
final class MessageNames {
    private static final Words DOMAINS =
            new Words("com org net edu gov mil io biz arpa local localdomain internal lan");

    /** Endings of source files. After one of these, a colon and a number are a line and no port. */
    private static final Words SOURCE_FILES = new Words("java scala kt go js ts rb c h cpp cs php");

    /** Countries' domains that end the names of settings far more often than those of hosts. */
    private static final Words SETTINGS = new Words("id ms ok on db py");

    private static final Words USER = new Words("user username");
    private static final Words FOR = new Words("for");
    private static final Words CREDENTIALS = new Words("password publickey none pam");
    private static final Words BEFORE_NAMED_USER = new Words("for invalid illegal unknown");

    /** What follows {@code user} in a sentence that names none. */
    private static final Words NO_NAMES =
            new Words("from invalid illegal is was has had does did not and or with without"
                    + " to in by for can cannot could must already unknown name id account agent data input request session"
                    + " profile login logout password limit error exists");

    private static final Words METHODS = new Words("get head post put patch delete options connect");
    private static final int SHORTEST_PARTICIPLE = 6;

    private MessageNames() {}

    /** The end of a run of words that are joined by dots, hyphens and the like. */
    static int endOfRun(byte[] bytes, int from, int to) {
        int end = from;
        for (int at = from;
                at < to && (MessageValues.isAlphanumeric(bytes[at]) || ".-_~".indexOf(bytes[at]) >= 0);
                at++) {
            end = MessageValues.isAlphanumeric(bytes[at]) ? at + 1 : end;
        }
        return end;
    }

    /** Given a {@link #endOfRun run}: the end of a host, a path that starts with a drive or a directory, or a package with its version. */
    static int endOfHostOrFile(byte[] bytes, int from, int run, int to, boolean mayStartPath) {
        if (run == from + 1 && run + 1 < to && bytes[run] == ':' && bytes[run + 1] == '\\') {
            return endOfPath(bytes, run + 1, to);
        }
        boolean startsPath = run < to && bytes[run] == '/' && mayStartPath;
        int path = startsPath ? endOfPath(bytes, run, to) : run;
        boolean isFile = Bytes.count(bytes, run, path, '/') > 1 || Values.find(bytes, run, path, '.') < path - 1;
        if (path > run && isFile && Values.isLetter(bytes[path - 1])) {
            return path;
        }
        return isHost(bytes, from, run, to) || Values.find(bytes, from, run, '~') < run ? run : from;
    }

    private static boolean isHost(byte[] bytes, int from, int run, int to) {
        int ending = run;
        while (ending > from && bytes[ending - 1] >= 'a' && bytes[ending - 1] <= 'z') {
            ending--;
        }
        if (ending == run || ending == from || bytes[ending - 1] != '.' || SOURCE_FILES.has(bytes, ending, run)) {
            return false;
        }
        boolean hasPort = run + 1 < to && bytes[run] == ':' && Values.isDigit(bytes[run + 1]);
        boolean hasDigit = false;
        boolean hasCapital = false;
        for (int at = from; at < ending; at++) {
            hasDigit |= Values.isDigit(bytes[at]);
            hasCapital |= MessageValues.isCapital(bytes[at]);
        }
        boolean isOfCountry =
                run - ending == 2 && Bytes.count(bytes, from, ending, '.') > 1 && !SETTINGS.has(bytes, ending, run);
        return hasPort || DOMAINS.has(bytes, ending, run) || isOfCountry || (hasDigit && !hasCapital);
    }

    /** The end of a path that starts with a slash, a backslash, {@code ./}, {@code ../} or {@code ~/}. */
    static int endOfPath(byte[] bytes, int from, int to) {
        int slash = from;
        while (slash < Math.min(to, from + "..".length()) && (bytes[slash] == '.' || bytes[slash] == '~')) {
            slash++;
        }
        if (slash == to || (bytes[slash] != '/' && bytes[slash] != '\\')) {
            return from;
        }
        int end = slash;
        while (end < to && (bytes[end] & 0xFF) > ' ' && "\"'`<>,;()[]".indexOf(bytes[end]) < 0) {
            end++;
        }
        while (bytes[end - 1] == '.' || bytes[end - 1] == ':') {
            end--;
        }
        return end > slash + 1 ? end : from;
    }

    /** The end of the user's name that follows a word, as in {@code user ann} and {@code password for ann}; else the word's own end. */
    static int endOfUser(byte[] bytes, int from, int word, int end, int to) {
        boolean isUser = end < to && bytes[end] == ' ' && USER.has(bytes, word, end);
        if (!isUser
                && !(end < to
                        && bytes[end] == ' '
                        && FOR.has(bytes, word, end)
                        && follows(CREDENTIALS, bytes, from, word))) {
            return end;
        }
        int name = Values.skipSpaces(bytes, end, to);
        int after = name;
        while (after < to
                && (bytes[after] < 0 || MessageValues.isInMailbox(bytes[after]) || "@$\\".indexOf(bytes[after]) >= 0)) {
            after++;
        }
        after -= after > name && bytes[after - 1] == '.' ? 1 : 0;
        boolean startsName = after < to && (bytes[after] == '=' || (!isUser && USER.has(bytes, name, after)));
        boolean isVerb = isUser && isParticiple(bytes, name, after) && !follows(BEFORE_NAMED_USER, bytes, from, word);
        return after == name || startsName || isVerb || NO_NAMES.has(bytes, name, after) ? end : after;
    }

    private static boolean follows(Words words, byte[] bytes, int from, int word) {
        int start = word - 1;
        while (start > from && Values.isLetter(bytes[start - 1])) {
            start--;
        }
        return word > from && words.has(bytes, start, word - 1);
    }

    /** As in {@code user deleted} and {@code user logged in}. */
    private static boolean isParticiple(byte[] bytes, int from, int to) {
        return to - from >= SHORTEST_PARTICIPLE && bytes[to - 2] == 'e' && bytes[to - 1] == 'd';
    }

    /** The place after an HTTP method and its space, if the text starts as a request line does; else {@code from}. */
    static int afterMethod(byte[] bytes, int from, int to) {
        int space = Values.find(bytes, from, to, ' ');
        return space < to && bytes[space - 1] < 'a' && METHODS.has(bytes, from, space) ? space + 1 : from;
    }
}

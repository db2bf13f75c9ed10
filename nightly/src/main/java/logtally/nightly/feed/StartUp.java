package logtally.nightly.feed;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.job.Planner;
import logtally.parse.detect.FormatDetection;
import logtally.parse.detect.Formats;
import logtally.parse.spi.Dialect;

/**
 * Recognises a new log that holds only a program's start-up messages so far, so that its format and fields may still
 * come.
 */
final class StartUp {
    /** The format is told from this much of a file, so later lines cannot change what a longer one shows. */
    private static final long HEAD_BYTES = 64 << 10;

    /** The common names of a request, which a server's start-up lines lack and its later lines have. */
    private static final Set<String> OF_REQUESTS = Set.of(
            "client",
            "user",
            "host",
            "method",
            "url",
            "protocol",
            "path",
            "query",
            "status",
            "bytes",
            "referer",
            "agent",
            "duration");

    private StartUp() {}

    /** Whether the file is short, and in no format at all. */
    static boolean showsNoFormat(LogFile file) {
        Head head = file.source.size < HEAD_BYTES ? file.head() : null;
        Formats formats = new Formats(new Parsing.Builder().build(), file.reading);
        return head != null
                && head.plain
                && new FormatDetection(formats, file.source, head).dialect().isLines();
    }

    /** Whether later lines of these logs could bring every field that the planner's queries miss. A typo could not. */
    static boolean mayBringFields(List<Portion> portions, Planner planner, List<Query> queries) {
        boolean anyFormat = false;
        for (Portion portion : portions) {
            Source source = portion.source();
            boolean hasHeader = source.framing.hasQuotedRows() || source.framing == Framing.DIRECTIVES;
            if (portion.log.length() > 0 || !source.plain || source.size >= HEAD_BYTES || hasHeader) {
                return false;
            }
            Dialect dialect = Dialect.of(source.dialects.get(0));
            anyFormat |= !(dialect.isEnveloped() ? dialect.inners : List.of(dialect))
                    .stream().allMatch(Dialect::isLines);
        }
        for (int index = 0; index < queries.size(); index++) {
            String given = queries.get(index).parsing.logFormat;
            boolean isSettled = (given != null && !given.equals("json"))
                    || planner.hasField(index, "status")
                    || planner.hasField(index, "path");
            for (String name : queries.get(index).fieldsUsed()) {
                boolean mayCome = !anyFormat || !Collections.disjoint(planner.namesInData(index, name), OF_REQUESTS);
                if (!planner.hasField(index, name) && (isSettled || !mayCome)) {
                    return false;
                }
            }
        }
        return true;
    }
}

package logtally.mapper;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.account.Account;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.LineFeeds;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Lines;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.QueryGroup;
import logtally.core.query.SideFile;
import logtally.core.table.TallyTable;
import logtally.mapper.dialect.json.JsonFormat;
import logtally.mapper.fields.Fields;
import logtally.mapper.pattern.LineFilter;
import org.jspecify.annotations.Nullable;

/** Cuts blocks into lines, and shows each to the queries of one {@link QueryGroup}. For one thread. */
final class GroupMapper {
    final QueryMapper[] queries;

    private final QueryGroup group;
    private final int groupIndex;
    private final int maxLine;
    private final Function<SideFile, Path> sideFiles;
    private final LineFeeds lineFeeds = new LineFeeds();
    private @Nullable String dialect;
    private @Nullable CurrentLine current;
    private Framing framing = Framing.LINES;

    GroupMapper(
            QueryGroup group,
            int groupIndex,
            List<TallyTable> tables,
            Reading reading,
            Function<SideFile, Path> sideFiles) {
        this.group = group;
        this.groupIndex = groupIndex;
        this.maxLine = reading.maxLine;
        this.sideFiles = sideFiles;
        List<QueryMapper> mappers = new ArrayList<>();
        for (int index : group.queries.keySet()) {
            mappers.add(new QueryMapper(tables.get(index)));
        }
        queries = mappers.toArray(new QueryMapper[0]);
    }

    /** {@code accounts} are the slice's, for all queries of the run. */
    void map(Source source, Block block, Account[] accounts) {
        CurrentLine line = begin(source, block, accounts);
        int lines = block.overlong ? rejectOverlong(line, block) : mapLines(line, block);
        for (QueryMapper query : queries) {

            query.account.lineFeeds += lines;
        }
    }

    CurrentLine begin(Source source, Block block, Account[] accounts) {
        CurrentLine line = lineOf(source.dialects.get(groupIndex));
        framing = group.usesFormat ? source.framing : Framing.LINES;
        for (QueryMapper query : queries) {
            query.begin(block, framing, accounts[query.table.queryIndex]);
        }
        line.begin(
                source, block, block.firstLine == Block.UNKNOWN_LINE ? queries[0].account.lineFeeds : block.firstLine);
        return line;
    }

    private CurrentLine lineOf(String wanted) {
        if (current == null || !wanted.equals(dialect)) {
            dialect = wanted;
            current = new CurrentLine(Fields.of(group, wanted, sideFiles), group);
            for (QueryMapper query : queries) {
                query.bind(current);
            }
        }
        return current;
    }

    int rejectOverlong(CurrentLine line, Block block) {
        line.moveTo(block.from, block.to - 1);
        String wayOut = group.usesFormat && JsonFormat.startsArray(block.bytes, line.whole.value.from, block.to)
                ? "it is a JSON array; convert it with jq -c '.[]'"
                : "see --max-line";
        for (QueryMapper query : queries) {
            if (query.rejectIsKept()) {
                query.keep(
                        line,
                        "is longer than " + maxLine + " bytes (" + wayOut + "): "
                                + Printable.excerpt(line.whole.value));
            }
        }
        return 1;
    }

    /** Returns how many LFs the block has. */
    private int mapLines(CurrentLine line, Block block) {
        boolean mayLeap = queries.length == 1 && framing == Framing.LINES && !line.scanner.hasHeaders();
        LineFilter leaper = mayLeap ? queries[0].filter : null;
        boolean leapt = false;
        int mapped = 0;
        for (int at = block.from; at < block.to; mapped++) {
            int candidate = leaper == null ? at : leaper.nextCandidate(at);
            int start = candidate == at ? at : Bytes.lastIndexOf(block.bytes, at, candidate, '\n') + 1;
            leapt |= start != at;
            if (start == block.to) {
                break;
            }
            at = mapLine(line, block, start);
        }
        int all = leapt || framing.hasQuotedRows() ? lineFeeds.count(block.bytes, block.from, block.to) : mapped;
        queries[0].account.filtered += leapt ? all - mapped : 0;
        return all;
    }

    /** Maps the line that starts at {@code at}, and returns the start of the next. */
    int mapLine(CurrentLine line, Block block, int at) {
        byte[] bytes = block.bytes;
        int lineFeed = framing.hasQuotedRows() ? framing.endOfRow(bytes, at, block.to - 1) : LineFeeds.next(bytes, at);
        int from = bytes[at] > 0 ? at : Lines.skipMarks(bytes, at, lineFeed);
        int to = Lines.trimCarriageReturn(bytes, from, lineFeed);
        line.moveTo(from, to);
        boolean header = line.scanner.isHeader(bytes, from, to, block.offset + from - block.from);
        for (QueryMapper query : queries) {
            if (header) {
                query.account.skipped++;
            } else {
                query.map(line);
            }
        }
        return lineFeed + 1;
    }
}

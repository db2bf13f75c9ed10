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
import logtally.mapper.dialect.LogFormats;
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
        int excerptEnd = Bytes.indexOf(block.bytes, block.from, block.to, '\n');
        line.moveTo(block.from, excerptEnd);
        String advice = group.usesFormat ? LogFormats.adviceOnOverlong(line.whole.value) : null;
        String wayOut = advice != null ? advice : "see --max-line";
        for (QueryMapper query : queries) {
            if (query.rejectIsKept()) {
                query.keep(
                        line,
                        "is longer than " + maxLine + " bytes (" + wayOut + "): "
                                + Printable.excerpt(line.whole.value));
            }
        }
        return block.to - excerptEnd;
    }

    /** Returns how many LFs the block has. */
    private int mapLines(CurrentLine line, Block block) {
        int lines = lineFeeds.find(block.bytes, block.from, block.to);
        if (framing.hasQuotedRows()) {
            for (int at = block.from; at < block.to; ) {
                at = mapRow(line, block, at);
            }
            return lines;
        }
        // With one query and no headers, lines that the filter's block search has ruled out need not be looked at.
        LineFilter leaper = queries.length == 1 && !line.scanner.hasHeaders() ? queries[0].filter : null;
        int at = block.from;
        int candidate = at;
        for (int nth = 0; nth < lines; nth++) {
            int lineFeed = lineFeeds.place(nth);
            if (leaper != null && candidate <= at) {
                candidate = leaper.nextCandidate(at);
            }
            if (lineFeed < candidate) {
                queries[0].account.filtered++;
            } else {
                mapLine(line, block, at, lineFeed);
            }
            at = lineFeed + 1;
        }
        return lines;
    }

    /** Maps the line or CSV row that starts at {@code at}, and returns the start of the next. */
    int mapRow(CurrentLine line, Block block, int at) {
        int lineFeed = framing.endOfRow(block.bytes, at, block.to - 1);
        mapLine(line, block, at, lineFeed);
        return lineFeed + 1;
    }

    private void mapLine(CurrentLine line, Block block, int at, int lineFeed) {
        byte[] bytes = block.bytes;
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
    }
}

package logtally.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.core.shuffle.KeyOrder;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.ShuffleLine;
import logtally.core.table.TallyTable;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.LocalStorage;
import logtally.mapper.BlockMapper;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.Sample;
import logtally.parse.detect.Formats;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** Puts the samples of a format through the real reader and mapper, and compares the values with those that it expects. */
public final class SampleCheck {
    private SampleCheck() {}

    /** Refuses a format that cannot be read, or one of whose samples does not hold. The reading has the format. */
    public static void check(FormatSpec spec, Reading reading) {
        new Formats(new Parsing.Builder().build(), reading).check(spec);
        // An envelope, or a table of names, cannot be given as a file's format.
        String given = spec.readsFiles() && !spec.isEnvelope() ? spec.name : null;
        for (Sample sample : spec.samples()) {
            check(sample, given, reading);
        }
    }

    /** With no {@code logFormat} the sample's format is detected. Returns its dialect. */
    public static Dialect check(Sample sample, @Nullable String logFormat, Reading reading) {
        List<String> names = List.copyOf(sample.expect.keys());
        if (names.isEmpty()) {
            throw sample.wrong("a sample says what it must give, as in expect = { status = \"200\" }");
        }
        Run run;
        try {
            run = new Run(sample.text, names, logFormat, reading);
        } catch (Failure refused) {
            throw sample.wrong("the sample cannot be read: "
                    + refused.getMessage().lines().findFirst().orElseThrow());
        } catch (IOException e) {
            throw Failure.of(e);
        }
        for (int index = 0; index < names.size(); index++) {
            String expected = sample.expect.text(names.get(index));
            List<String> found = run.values.get(index);
            if (!found.equals(List.of(expected))) {
                String gives = found.isEmpty() ? "has no record" : "gives '" + String.join("' and '", found) + "'";
                throw sample.expect.wrong(
                        names.get(index),
                        "the sample " + gives + " for " + names.get(index) + ", and not '" + expected + "'");
            }
        }
        return run.dialect;
    }

    /** One query for each name, over one sample. */
    private static final class Run {
        /** For each name, the different values that the sample's records have. */
        final List<List<String>> values = new ArrayList<>();

        final Dialect dialect;

        Run(String text, List<String> names, @Nullable String logFormat, Reading reading) throws IOException {
            Planner planner = new Planner(queriesOf(names, logFormat), reading);
            Source source =
                    new Source("the sample", URI.create("stdin:-"), Source.UNKNOWN_SIZE, System.currentTimeMillis());
            InputStream in = new ByteArrayInputStream(text.getBytes(UTF_8));
            try (SourceReader reader = new SourceReader(new LocalStorage(), planner.reading, Block.DEFAULT_SIZE, in)) {
                Plan plan = planner.plan(List.of(source), reader);
                dialect = Dialect.of(plan.slices.get(0).source.dialects.get(0));
                BlockMapper mapper = new BlockMapper(plan.queries, plan.reading, Planner.LOCAL_SIDE_FILES, new Hash(0));
                plan.mapAll(reader, mapper::map, mapper::endSlice);
                mapper.drainAccounts((query, slice, counts) -> {
                    if (counts.rejected > 0) {
                        throw Failure.usage(counts.rejects.get(0).reason);
                    }
                });
                for (TallyTable table : mapper.tables()) {
                    values.add(keysOf(table));
                }
            }
        }

        private static List<Query> queriesOf(List<String> names, @Nullable String logFormat) {
            List<Query> queries = new ArrayList<>();
            for (String name : names) {
                Query.Builder query = new Query.Builder();
                query.fields.add(name);
                query.showsFormat = true;
                query.parsing.logFormat = logFormat;
                queries.add(query.build());
            }
            return queries;
        }

        private static List<String> keysOf(TallyTable table) throws IOException {
            List<String> keys = new ArrayList<>();
            table.sortedParts(1, KeyOrder.PLAIN).get(0).drainTo(text -> {
                ShuffleLine line = new ShuffleLine().set(text);
                ByteBuilder key = new ByteBuilder();
                Keys.unescapeField(line.bytes, line.periodEnd + 1, line.keyEnd, key);
                keys.add(key.toString());
            });
            return keys;
        }
    }
}

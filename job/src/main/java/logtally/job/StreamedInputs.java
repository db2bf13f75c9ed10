package logtally.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.input.Source;
import logtally.formats.read.SourceCursor;
import logtally.formats.read.SourceReader;

/**
 * The inputs of a plan that are looked into only when they are read. To do so while planning would take a second
 * request for every URL.
 */
public final class StreamedInputs {
    /** Takes a source while it can be read. */
    public interface SourceAction {
        void accept(Source source) throws IOException;
    }

    private final Planner planner;
    private final SourceReader reader;

    StreamedInputs(Planner planner, SourceReader reader) {
        this.planner = planner;
        this.reader = reader;
    }

    /** Each source in the input, sniffed, in order. Safe for many threads, each with an input of its own. */
    public void forEachSource(Source input, SourceAction action) throws IOException {
        try (SourceCursor cursor = reader.sourcesIn(input)) {
            for (Source source = cursor.next(); source != null; source = cursor.next()) {
                action.accept(planner.sniff(source, reader));
            }
        }
    }

    public List<Source> list(Source input) throws IOException {
        List<Source> sources = new ArrayList<>();
        forEachSource(input, sources::add);
        return sources;
    }

    /** For a copy of an input, which is a file like any other. */
    public Source sniff(Source copy) throws IOException {
        return planner.sniff(copy, reader);
    }

    /** Once all have been looked into: refuses a field that no input can have. */
    public void check() {
        planner.checkFields();
    }
}

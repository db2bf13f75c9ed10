package logtally.web.page;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import logtally.core.Printable;
import logtally.job.insight.CauseSearch;
import logtally.job.insight.Overview;
import logtally.nightly.query.History;
import logtally.web.page.ExploreUrl.Part;
import org.jspecify.annotations.Nullable;

/**
 * What {@code explore.mustache} shows: the form of a view of the logs. It is sent at once. A {@link Waiting} follows it now
 * and then, and at last an {@link Ending}.
 */
public final class ExplorePage {
    private static final int MAX_BOX_CHARACTERS = 60;

    final Frame frame;
    final List<Box> filters = new ArrayList<>();
    final List<Box> hidden = new ArrayList<>();
    final List<String> fixedFilters = new ArrayList<>();
    final String since;
    final String until;
    final boolean isNarrowed;

    /** On a view of {@code why}, the address of the same view without it. */
    final String backHref;

    /** Whether the form has a box for the token. */
    public boolean asksForToken;

    /** {@code history} is null where there is no config. */
    public ExplorePage(@Nullable History history, ExploreUrl asked) {
        ExploreUrl url = asked.without(Part.COUNTED);
        frame = history == null ? new Frame("Explore") : new Frame(history, true, "Explore", "Explore", null);
        for (Part part : List.of(Part.WHERE, Part.GREP, Part.VGREP)) {
            url.all(part).forEach(value -> filters.add(new Box(url, part, value)));
        }
        for (Part part : List.of(Part.REPORT, Part.FIELD, Part.WHY, Part.COMPARE)) {
            url.all(part).forEach(value -> hidden.add(new Box(url, part, value)));
        }
        since = Printable.of(url.text(Part.SINCE));
        until = Printable.of(url.text(Part.UNTIL));
        isNarrowed = !url.options().isEmpty();
        backHref = url.asksWhy() ? url.without(Part.WHY, Part.COMPARE).toString() : "";
    }

    public void showFiltersOf(ExploreQuestion question) {
        fixedFilters.addAll(question.fixedFilters);
    }

    public void write(OutputStream out) throws IOException {
        Templates.EXPLORE.write(this, out);
    }

    /** The Content-Security-Policy that the page states. */
    public String policy() {
        return frame.policy;
    }

    /** One value of the address, as an input of the form. */
    static final class Box {
        final String name;
        final String value;
        final String label;
        final int size;
        final String removeHref;

        Box(ExploreUrl url, Part part, String text) {
            name = part.parameter;
            value = Printable.of(text);
            label = part == Part.GREP ? "line matches" : part == Part.VGREP ? "line lacks" : "";
            size = Math.min(MAX_BOX_CHARACTERS, value.length() + 1);
            removeHref = url.without(part, text).toString();
        }
    }

    /** How far the work is. The style sheet shows only the last of these, and none once the rest has come. */
    public static final class Waiting {
        final String text;
        final String percent;

        /** As {@link Progress#update} takes them. */
        public Waiting(String phase, double done) {
            percent = done < 0 ? "" : Long.toString((long) (100 * Math.min(1, done)));
            text = phase.substring(0, 1).toUpperCase(Locale.ROOT) + phase.substring(1);
        }

        public void write(OutputStream out) throws IOException {
            Templates.WAITING.write(this, out);
        }
    }

    /** The rest of the page, which {@code ending.mustache} shows: an answer, or why there is none. */
    public static final class Ending {
        final List<String> warnings = new ArrayList<>();

        @Nullable
        OverviewPart overview;

        @Nullable
        CausesPart causes;

        String refusal = "";

        /** Where the refusal can be got past with a click. */
        String goOnHref = "";

        private Ending(List<String> said) {
            said.forEach(warning -> warnings.add(inWordsOfForm(warning)));
        }

        public static Ending of(ExploreQuestion question, Overview found, List<String> warnings) {
            Ending ending = new Ending(warnings);
            ending.overview = new OverviewPart(question, found);
            return ending;
        }

        public static Ending of(ExploreQuestion question, CauseSearch found, List<String> warnings) {
            Ending ending = new Ending(warnings);
            ending.causes = new CausesPart(question, found);
            return ending;
        }

        public static Ending refusal(String reason, @Nullable ExploreUrl goOn) {
            Ending ending = new Ending(List.of());
            ending.refusal = inWordsOfForm(reason);
            ending.goOnHref = goOn == null ? "" : goOn.toString();
            return ending;
        }

        private static String inWordsOfForm(String message) {
            String text = message.replace("--since", "“" + Form.SINCE + "”").replace("--until", "“" + Form.UNTIL + "”");
            return text.lines().map(Printable::of).collect(Collectors.joining("\n"));
        }

        public void write(OutputStream out) throws IOException {
            Templates.ENDING.write(this, out);
        }
    }
}

package logtally.parse.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.TemplateSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.RecordStart;
import logtally.parse.template.Template;
import org.jspecify.annotations.Nullable;

/** The format of an application's log: built-in layouts, of which a file has one, or the templates of the user's logger. */
public final class AppFormat extends LogFormat {
    /** The format of the layouts that any program may write, and of any other line that starts with a stamp. */
    public static final String ANY = "app";

    public AppFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    /** Whether the text, pasted from a config, is a logger's. */
    public static boolean isOfLogger(String text) {
        return PastedPattern.isUsedIn(text);
    }

    private boolean isBuiltIn() {
        return spec.origin == FormatSpec.Origin.BUILT_IN;
    }

    @Override
    public boolean hasTraces() {
        return true;
    }

    /** The built-in layouts compete for a file, so {@link #ANY} looks at them all and the other formats at none. */
    @Override
    public @Nullable Dialect detect(Source source, Head head) {
        if (!isBuiltIn()) {
            Readers readers = readers(plainDetails());
            List<Span> starts = new HeadSample(head, readers).starts;
            long fitting = starts.stream()
                    .filter(line -> readers.isOwn(readers.read(line)))
                    .count();
            return fitting > 0 && 2 * fitting >= starts.size()
                    ? dialectWith(plainDetails().toString(), head)
                    : null;
        }
        if (!spec.name.equals(ANY)) {
            return null;
        }
        LayoutSearch search = new LayoutSearch(source, head, parsing, plainDetails());
        Layout layout = search.best(Layout.ALL);
        Details details = detailsOf(layout, search);
        if (!search.isOfRecords(details) || (layout == null && search.isTableWithoutLevels())) {
            return null;
        }
        details.hasStrays = layout == null && search.hasStrays(head);
        FormatSpec owner = layout == null ? spec : requireNonNull(Catalogue.BUILT_IN.find(layout.format));
        return new AppFormat(owner, parsing, catalogue).dialectWith(details.toString(), head);
    }

    private Details plainDetails() {
        Details details = new Details();
        details.timeFormat = Objects.toString(parsing.timeFormat, Objects.toString(spec.timeFormat, ""));
        return details;
    }

    private Details detailsOf(@Nullable Layout layout, LayoutSearch search) {
        Details details = plainDetails();
        details.layout = layout == null ? "" : layout.spec.text;
        details.levelled = layout == null && search.isLevelled();
        return details;
    }

    @Override
    public Dialect dialect(Source source, Head head) {
        if (!isBuiltIn()) {
            requireFit(source, head);
            return dialectWith(plainDetails().toString(), head);
        }
        LayoutSearch search = new LayoutSearch(source, head, parsing, plainDetails());
        Layout layout = search.best(layouts());
        if (layout == null && !spec.name.equals(ANY)) {
            throw Failure.usage(Printable.of(source.toString()) + " is in no known layout of " + spec.name
                    + "; give --log-format the program's own pattern, or 'app' for the time, level and message");
        }
        return dialectWith(detailsOf(layout, search).toString(), head);
    }

    /** Lines that miss a template are still read by their stamps, which would hide that the template is wrong. */
    private void requireFit(Source source, Head head) {
        Readers readers = readers(plainDetails());
        List<Span> starts = new HeadSample(head, readers).starts;
        if (!spec.weak && !starts.isEmpty() && starts.stream().noneMatch(line -> readers.isOwn(readers.read(line)))) {
            Span first = starts.get(0);
            throw Failure.usage(Printable.of(source.toString()) + ": the pattern in "
                    + (spec.origin == FormatSpec.Origin.USER ? spec.name : "--log-format")
                    + " fits none of its first records, such as: "
                    + Printable.excerpt(first.bytes, first.from, Lines.endOfFirst(first.bytes, first.from, first.to)));
        }
    }

    /** With no details, the scanner accepts only this format's layouts, so that an envelope's stamp does not pass for a record's. */
    @Override
    public FormatScanner scanner(String details) {
        if (!details.isEmpty() || spec.name.equals(ANY)) {
            return new AppScanner(this, readers(parse(details)));
        }
        Readers own = isBuiltIn() ? new Readers() : ofTemplates(plainDetails());
        for (Layout layout : isBuiltIn() ? layouts() : List.<Layout>of()) {
            own.addOwn(layout.parsed(), /* strict= */ true);
        }
        return new AppScanner(this, own);
    }

    @Override
    public FormatScanner lateScanner() {
        if (!isBuiltIn()) {
            return scanner("");
        }
        Readers readers = new Readers();
        for (Layout layout : Layout.ALL) {
            // Only many lines could show that such a layout's logger is not the first word of a message.
            if (layout.format.equals(spec.name) && !layout.spec.dottedLogger && !LayoutSearch.isJustLogger(layout)) {
                readers.addOwn(layout.parsed(), /* strict= */ true);
            }
        }
        return new AppScanner(this, spec.name.equals(ANY) ? readers.andAnyStamp(plainDetails()) : readers);
    }

    @Override
    public @Nullable FormatSpec holding() {
        return holdingLike(ANY);
    }

    private Details parse(String details) {
        return details.isEmpty() ? plainDetails() : Details.parse(details);
    }

    /** The layouts of this format, and the general ones of {@link #ANY}. */
    private List<Layout> layouts() {
        List<Layout> layouts = new ArrayList<>(Layout.ALL);
        layouts.removeIf(
                layout -> !spec.name.equals(ANY) && !List.of(spec.name, ANY).contains(layout.format));
        return layouts;
    }

    private Readers readers(Details details) {
        return isBuiltIn() || !details.layout.isEmpty()
                ? Readers.of(details)
                : ofTemplates(details).andAnyStamp(details);
    }

    /** A user's template may have levels and loggers of any spelling, so each gets a strict reader and then a lenient one. */
    private Readers ofTemplates(Details details) {
        Readers readers = new Readers();
        for (boolean strict : new boolean[] {true, false}) {
            for (TemplateSpec template : spec.templates) {
                template.compile(written -> {
                    readers.addOwn(parse(written, details), strict);
                    return readers;
                });
            }
        }
        return readers;
    }

    private static Template parse(TemplateSpec written, Details details) {
        Template template =
                LoggerTemplates.parse(written.syntax.isEmpty() ? PastedPattern.patternOf(written.text) : written.text);
        int time = template.indexOf(LoggerTemplates.TIME);
        // Python keeps the spelling of its times outside the template.
        if (time >= 0 && template.variables.get(time).option.isEmpty()) {
            template.variables.get(time).option = details.timeFormat;
        }
        return template;
    }

    @Override
    public RecordStart recordStart(String details) {
        return readers(parse(details));
    }
}

package logtally.parse.app;

import java.util.ArrayList;
import java.util.List;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.TemplateSpec;
import logtally.parse.template.Template;
import org.jspecify.annotations.Nullable;

/** A built-in way to write the first line of a record. */
final class Layout {
    /** The most specific first. */
    static final List<Layout> ALL = builtIn();

    /** The name of the format that it belongs to. */
    final String format;

    final TemplateSpec spec;
    private volatile @Nullable Template parsed;

    private Layout(String format, TemplateSpec spec) {
        this.format = format;
        this.spec = spec;
    }

    private static List<Layout> builtIn() {
        List<Layout> layouts = new ArrayList<>();
        for (FormatSpec format : Catalogue.layouts()) {
            for (TemplateSpec template : format.templates) {
                layouts.add(new Layout(format.name, template));
            }
        }
        return List.copyOf(layouts);
    }

    /** Shared, so not to be changed. */
    Template parsed() {
        Template known = parsed;
        if (known == null) {
            known = LoggerTemplates.parse(spec.text);
            parsed = known;
        }
        return known;
    }
}

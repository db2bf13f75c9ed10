package logtally.parse.access;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.TemplateSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.names.NameTable;
import logtally.parse.template.Template;
import org.jspecify.annotations.Nullable;

/** A format whose lines follow the templates of a server. They are parsed once a file shows one of its signs. */
public class ServerFormat extends LogFormat {
    private static final String HAPROXY = "haproxy";

    private volatile @Nullable List<SlotLayout> layouts;

    public ServerFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    /** Whether the text, pasted from a config, is HAProxy's. */
    public static boolean isOfHaproxy(String text) {
        return HaproxyConfig.isUsedIn(text);
    }

    @Override
    public FormatScanner scanner(String details) {
        List<SlotLayout> known = layouts;
        if (known == null) {
            known = new ArrayList<>();
            for (TemplateSpec template : spec.templates) {
                known.add(template.compile(ServerFormat::layoutOf));
            }
            layouts = known;
        }
        List<ServerReader> readers = new ArrayList<>();
        for (SlotLayout layout : known) {
            readers.add(new ServerReader(layout));
        }
        return new ServerScanner(this, readers);
    }

    @Override
    public @Nullable FormatSpec holding() {
        return holdingLike("nginx");
    }

    private static SlotLayout layoutOf(TemplateSpec spec) {
        Template template = parse(spec);
        if (spec.extraFields) {
            template.extras = spec.extraQuotes ? Template.Extras.ANY : Template.Extras.UNQUOTED;
        }
        if (spec.mayEndAfter != null) {
            template.required = template.indexOf(spec.mayEndAfter) + 1;
            if (template.required == 0) {
                throw Template.refusal("the template has no field '" + spec.mayEndAfter + "' to end after");
            }
        }
        return new SlotLayout(template);
    }

    private static Template parse(TemplateSpec spec) {
        if (spec.syntax.isEmpty()) {
            return isOfHaproxy(spec.text)
                    ? HaproxySyntax.parse(HaproxyConfig.formatIn(spec.text))
                    : ConfigText.parse(spec.text);
        }
        if (spec.syntax.equals(HAPROXY)) {
            return HaproxySyntax.parse(spec.text);
        }
        Template template = FieldSyntax.parse(spec.text);
        template.escaped = spec.escapes;
        return template;
    }

    /** HAProxy's items have their common names in a template of the user's too. */
    @Override
    protected List<NameTable> nameTables() {
        List<NameTable> tables = super.nameTables();
        if (spec.origin == FormatSpec.Origin.USER && isOfHaproxy(spec.templates.get(0).text)) {
            tables.add(1, requireNonNull(Catalogue.BUILT_IN.find(HAPROXY)).names());
        }
        return tables;
    }
}

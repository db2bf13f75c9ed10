package logtally.parse.access;

import logtally.core.input.Framing;
import logtally.core.query.Parsing;
import logtally.parse.field.Address;
import logtally.parse.field.AddressPart;
import logtally.parse.line.TextFormat;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.LogFormat;

/** The formats that Apache and nginx come with: {@code common} and {@code combined}, with or without a word before them. */
public final class ClassicFormat extends TextFormat {
    private static final String COMMON =
            "$remote_addr $ident $remote_user [$time_local] \"$request\" $status $body_bytes_sent";
    static final String COMBINED = COMMON + " \"$http_referer\" \"$http_user_agent\"";

    private final String format;

    private ClassicFormat(String name, String format) {
        super(name, Framing.LINES);
        this.format = format;
    }

    public static LogFormat common() {
        return new ClassicFormat("common", COMMON);
    }

    public static LogFormat combined() {
        return new ClassicFormat("combined", COMBINED);
    }

    public static LogFormat vcombined() {
        return new ClassicFormat("vcombined", "$vhost " + COMBINED);
    }

    public static LogFormat vcommon() {
        return new ClassicFormat("vcommon", "$vhost " + COMMON);
    }

    /** After a word that is no host, such as the stamp of {@code docker logs --timestamps}. */
    public static LogFormat prefixed() {
        return new ClassicFormat("prefixed", "$first_word " + COMBINED);
    }

    @Override
    public TextScanner scanner(Parsing parsing, String details) {
        Template template = NginxSyntax.parse(format, "default");
        template.extras = Template.Extras.ANY;
        return new Scanner(parsing, details, new SlotLayout(template));
    }

    private static final class Scanner extends AccessScanner {
        private final Address address = new Address();

        Scanner(Parsing parsing, String details, SlotLayout layout) {
            super(parsing, details, layout);
            Field vhost = field("vhost");
            if (vhost != null) {
                Field virtualHost = new VirtualHost(vhost);
                define("server_port", new AddressPart(virtualHost, AddressPart.Part.PORT));
                define("host", new AddressPart(virtualHost, AddressPart.Part.HOST));
            }
        }

        @Override
        protected boolean isTypical(byte[] bytes, int from, int to) {
            if (!scan(bytes, from, to)) {
                return false;
            }
            // Words that a collector put before the line push the client into the ident, and the ident into the user.
            boolean shifted = !get("ident").text().isNone()
                    && (get("user").text().toString().contains(" ") || isAddress(get("ident")));
            return !shifted && !hasCellBeforeClient() && hasTypicalFirstWord();
        }

        private boolean hasTypicalFirstWord() {
            Field word = get("1");
            if (word.equals(field("remote_addr"))) {
                return true;
            }
            boolean lacksHost = field("vhost") != null
                    && !word.text().isNone()
                    && get("host").text().isNone();
            return !lacksHost
                    && isAddress(get("client"))
                    && !word.text().toString().endsWith(",");
        }

        /** A prefix that ends in a tab or a comma becomes part of the first word, and shifts nothing. */
        private boolean hasCellBeforeClient() {
            String clients = get("remote_addr").text().toString();
            String first = get("client").text().toString();
            return clients.contains("\t")
                    || (clients.contains(",")
                            && !clients.contains(", ")
                            && !first.equals("unknown")
                            && !isAddress(get("client")));
        }

        private boolean isAddress(Field field) {
            return address.parseClient(field.text());
        }
    }
}

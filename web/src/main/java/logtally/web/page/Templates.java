package logtally.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The Mustache templates among this package's resources. They read the fields of the views ({@link RangePage} and the
 * like) by name and escape every value; only the style sheets and the scripts go in as they are.
 */
enum Templates {
    RANGE,
    INDEX,
    LIST,
    KEY,
    SEARCH,
    REFUSAL,
    EXPLORE,
    WAITING,
    ENDING;

    private static final String STYLE = resource("style.css");
    private static final String SCRIPT = resource("script.js");
    private static final String EXPLORE_STYLE = resource("explore.css");
    private static final String DRAG_SCRIPT = resource("drag.js");
    private static final Map<String, String> SHARED =
            Map.of("style", STYLE, "script", SCRIPT, "exploreStyle", EXPLORE_STYLE, "dragScript", DRAG_SCRIPT);
    private static final String STORED_POLICY = policy(hash(STYLE), hash(SCRIPT), "'none'");
    private static final String LIVE_POLICY =
            policy(hash(STYLE) + hash(EXPLORE_STYLE), hash(SCRIPT) + hash(DRAG_SCRIPT), "'self'");
    private static final Map<Templates, Template> COMPILED = new ConcurrentHashMap<>();

    /** The Content-Security-Policy. It names the style sheets and the scripts by their hashes, and loads nothing. */
    static String policy(boolean live) {
        return live ? LIVE_POLICY : STORED_POLICY;
    }

    private static String policy(String styles, String scripts, String forms) {
        return "default-src 'none'; style-src" + styles + "; script-src" + scripts
                + "; img-src data:; base-uri 'none'; form-action " + forms;
    }

    void write(Object view, OutputStream out) throws IOException {
        StringWriter page = new StringWriter();
        COMPILED.computeIfAbsent(this, Templates::compile).execute(view, SHARED, page);
        out.write(page.toString().getBytes(UTF_8));
    }

    private Template compile() {
        return Mustache.compiler()
                .strictSections(true)
                .emptyStringIsFalse(true)
                .withLoader(Templates::source)
                .compile(source(name().toLowerCase(Locale.ROOT)));
    }

    /** Without the indentation, which would be a third of a page. */
    private static Reader source(String name) {
        return new StringReader(resource(name + ".mustache").replaceAll("\\s*\\n\\s*", "\n"));
    }

    /** With LF line ends whatever the checkout has: a browser hashes the style sheet after changing them so. */
    private static String resource(String name) {
        try (InputStream in = requireNonNull(Templates.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return " 'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}

package logtally.formats.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Tells a login page or a listing from a log. Both come with status 200, and some servers call a log HTML. */
final class WebPage {
    private static final int START_BYTES = 4096;
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

    /** A syslog line's priority, as in {@code <34>}, is no tag. */
    private static final Pattern FIRST_TAG = Pattern.compile("\\s*<[!?a-z]", FLAGS);

    /** Markup after some words. The attacks that an access log quotes stand in the middle of its lines. */
    private static final Pattern LATER_TAG = Pattern.compile(
            "^[ \\t]*<(!doctype|html|head|body)\\b|(</(html|body|form|script|div|h1|p|a|b)>|<br ?/?>)[ \\t]*$",
            FLAGS | Pattern.MULTILINE);

    private static final String PROLOG = "(?:\\s++|<\\?.*?>|<!--.*?-->)*+";
    private static final Pattern HTML = Pattern.compile(PROLOG + "<(!doctype\\s+html|html|head)[\\s>]", FLAGS);

    /** The roots of the listings of S3, Azure and WebDAV. */
    private static final Pattern LISTING = Pattern.compile(
            PROLOG + "<(ListBucketResult|ListAllMyBucketsResult|EnumerationResults|(\\w+:)?multistatus)[\\s>]", FLAGS);

    private WebPage() {}

    /** {@code mediaType} is in lower case. A URL whose name asks for HTML or XML may bring that. */
    static boolean isSentInPlaceOf(String url, String mediaType, byte[] body) {
        String text = startOf(body);
        if (LISTING.matcher(text).lookingAt()) {
            return true;
        }
        boolean opensWithTag = FIRST_TAG.matcher(text).lookingAt();
        boolean isTypedHtml = mediaType.equals("text/html") || mediaType.equals("application/xhtml+xml");
        if (HTML.matcher(text).lookingAt()
                || (isTypedHtml && (opensWithTag || LATER_TAG.matcher(text).find()))) {
            return !url.matches("(?is).*\\.x?html?(\\.gz)?");
        }
        return opensWithTag && mediaType.endsWith("/xml") && !url.matches("(?is).*\\.xml(\\.gz)?");
    }

    /** The start of the body as text. Some servers send gzip even when it was not asked for. */
    private static String startOf(byte[] body) {
        byte[] start;
        try (InputStream packed = new GZIPInputStream(new ByteArrayInputStream(body))) {
            start = packed.readNBytes(START_BYTES);
        } catch (IOException notGzip) {
            start = Arrays.copyOf(body, Math.min(body.length, START_BYTES));
        }
        return new String(start, UTF_8).replace("\uFEFF", "");
    }
}

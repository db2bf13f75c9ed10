package logtally.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.stream.Stream;

/** A random secret. A browser gives it once in an address, and from then on in a cookie. */
public final class AccessToken {
    public static final String PARAMETER = "token";

    private static final int BYTES = 24;

    public final String text;

    public AccessToken() {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        text = Base64.getUrlEncoder().encodeToString(random);
    }

    public boolean isInAddress(Request request) {
        return isSame(request.text(PARAMETER).strip(), text);
    }

    public boolean isInCookie(Request request) {
        return Stream.of(request.header("Cookie").split(";")).anyMatch(pair -> isSame(pair.strip(), cookie(request)));
    }

    /** Sets the cookie and goes on to an address without the token, which can then be shared. */
    public Response keep(Request request, String location) {
        return Response.redirect(location)
                .withHeader("Set-Cookie", cookie(request) + "; Path=/; HttpOnly; SameSite=Lax");
    }

    /** All ports of a host share their cookies, so each server needs a name of its own. */
    private String cookie(Request request) {
        return "logtally-" + request.header("Host").replaceFirst(".*\\D", "") + "=" + text;
    }

    /** Compares in constant time, so that timing reveals nothing of the token. */
    private static boolean isSame(String given, String right) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), right.getBytes(UTF_8));
    }
}

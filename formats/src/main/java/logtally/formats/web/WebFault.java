package logtally.formats.web;

import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Why a request failed, in words that hold no secret. It has no cause, as the JDK's messages may quote the URL. */
final class WebFault extends IOException {
    private static final long serialVersionUID = 1L;

    /** Whether to try again, and whether a URL of a range may be skipped. */
    enum Kind {
        TEMPORARY,
        NOT_FOUND,
        FORBIDDEN,
        PERMANENT
    }

    final Kind kind;

    WebFault(Kind kind, String reason) {
        super(reason);
        this.kind = kind;
    }

    static WebFault permanent(String reason) {
        return new WebFault(Kind.PERMANENT, reason);
    }

    /** Uses only the status code, since a server's own text may repeat a secret from the request. */
    static WebFault ofStatus(int status) {
        String reason = "the server answered " + status;
        switch (status) {
            case 401:
            case 403:
                return new WebFault(
                        status == 403 ? Kind.FORBIDDEN : Kind.PERMANENT,
                        reason + " (no access); check the password, the signature or --header");
            case 404:
            case 410:
                return new WebFault(Kind.NOT_FOUND, reason + " (not found)");
            case 407:
                return permanent("the proxy answered 407; give its user and password in the proxy variable");
            case 408:
                return new WebFault(Kind.TEMPORARY, reason + " (timeout)");
            case 429:
                return new WebFault(Kind.TEMPORARY, reason + " (too many requests; --rate makes fewer)");
            default:
                return status < 0
                        ? permanent("the server does not speak HTTP")
                        : new WebFault(status >= 500 ? Kind.TEMPORARY : Kind.PERMANENT, reason);
        }
    }

    /** A server that has answered before may be restarting. One that never has is not worth waiting for. */
    static WebFault of(Exception thrown, boolean hasAnswered) {
        Kind unreachable = hasAnswered ? Kind.TEMPORARY : Kind.PERMANENT;
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof WebFault) {
            return (WebFault) thrown;
        }
        if (thrown instanceof SocketTimeoutException) {
            return new WebFault(Kind.TEMPORARY, "it timed out");
        }
        if (thrown instanceof UnknownHostException) {
            return new WebFault(unreachable, "its host is unknown");
        }
        if (thrown instanceof ConnectException || thrown instanceof NoRouteToHostException) {
            return new WebFault(unreachable, "cannot connect (" + message + ")");
        }
        Matcher tunnel = Pattern.compile("Proxy returns \"\\S+ (\\d{3})").matcher(message);
        if (tunnel.find()) {
            WebFault fault = ofStatus(Integer.parseInt(tunnel.group(1)));
            Kind kind = fault.kind == Kind.TEMPORARY ? fault.kind : Kind.PERMANENT;
            return new WebFault(kind, "the proxy answered " + tunnel.group(1));
        }
        if (thrown instanceof ProtocolException && message.contains("redirected too many")) {
            return ofStatus(HttpURLConnection.HTTP_PROXY_AUTH); // How the JDK gives up on a proxy's password.
        }
        if (thrown instanceof SSLException) {
            return ofTls(thrown, unreachable);
        }
        return new WebFault(Kind.TEMPORARY, "the transfer broke off");
    }

    private static WebFault ofTls(Throwable thrown, Kind otherwise) {
        Throwable cause = thrown;
        boolean isCertificate = false;
        for (; cause.getCause() != null; cause = cause.getCause()) {
            isCertificate |= cause.getCause() instanceof CertificateException;
        }
        return isCertificate
                ? permanent("its certificate is not trusted (" + cause.getMessage() + ")")
                : new WebFault(otherwise, "TLS failed (" + thrown.getMessage() + ")");
    }
}

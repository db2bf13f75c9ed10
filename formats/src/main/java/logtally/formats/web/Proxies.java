package logtally.formats.web;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import org.jspecify.annotations.Nullable;

/** Which proxy a request goes through, by {@code http_proxy}, {@code https_proxy}, {@code all_proxy} and {@code no_proxy}. */
final class Proxies {
    private static final Pattern NETWORK = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3}){3})/(\\d|[12]\\d|3[0-2])");
    private static final Pattern IPV4 = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}");

    private final Map<String, String> environment;

    /** A connection is used again only with the same authenticator. */
    private final Map<String, Authenticator> authenticators = new ConcurrentHashMap<>();

    Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Null if the URL is reached directly. */
    @Nullable
    Url of(Url url) {
        String name = url.request.getScheme() + "_proxy";
        name = variable(name).isEmpty() ? "all_proxy" : name;
        String value = variable(name);
        if (value.isEmpty() || isExempt(url)) {
            return null;
        }
        Url proxy = Url.parse(value.contains("://") ? value : "http://" + value);
        if (proxy == null || proxy.isSecure()) {
            throw Failure.usage(name + " must name an HTTP proxy, as in http://proxy.example.com:3128");
        }
        return proxy;
    }

    /** Not yet connected. */
    HttpURLConnection connectionTo(Url url) throws IOException {
        Url proxy = of(url);
        if (proxy == null) {
            return (HttpURLConnection) url.request.toURL().openConnection();
        }
        Proxy through = new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port()));
        HttpURLConnection connection = (HttpURLConnection) url.request.toURL().openConnection(through);
        if (proxy.login != null) {
            connection.setAuthenticator(authenticators.computeIfAbsent(proxy.login, ProxyLogin::new));
        }
        return connection;
    }

    private String variable(String name) {
        return environment
                .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip();
    }

    private boolean isExempt(Url url) {
        String host = url.host();
        for (String item : variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
            String domain = item.replaceFirst("^\\*?\\.", "").replaceFirst(":" + url.port() + "$", "");
            boolean isNamed = host.equals(domain) || host.equals("[" + item + "]") || host.endsWith("." + domain);
            if (item.equals("*") || (isNamed && !domain.isEmpty()) || isInNetwork(host, item)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInNetwork(String host, String item) {
        Matcher network = NETWORK.matcher(item);
        return network.matches()
                && IPV4.matcher(host).matches()
                && (bits(host) ^ bits(network.group(1))) >>> (Integer.SIZE - Integer.parseInt(network.group(2))) == 0;
    }

    private static long bits(String address) {
        long bits = 0;
        for (String part : address.split("\\.", -1)) {
            bits = bits << Byte.SIZE | Long.parseLong(part);
        }
        return bits;
    }

    /** Answers the proxy, and never a server behind it. */
    private static final class ProxyLogin extends Authenticator {
        private final String[] login;

        ProxyLogin(String login) {
            this.login = login.split(":", 2);
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestorType() == RequestorType.PROXY
                    ? new PasswordAuthentication(login[0], login[1].toCharArray())
                    : null;
        }
    }
}

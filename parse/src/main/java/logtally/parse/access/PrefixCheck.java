package logtally.parse.access;

import java.util.Map;
import logtally.parse.field.Address;
import logtally.parse.field.VirtualHost;
import logtally.parse.spi.Field;

/** Tells a line that starts like Apache's common format from one that only fits because its first fields took in a prefix. */
final class PrefixCheck {
    private PrefixCheck() {}

    /** Of the line that has just filled these fields. False in a template that does not start in that way. */
    static boolean hasPrefix(Map<String, Field> fields) {
        Field clients = fields.get("remote_addr");
        Field ident = fields.get("ident");
        Field user = fields.get("remote_user");
        if (clients == null || ident == null || user == null) {
            return false;
        }
        // Words that a collector put before the line push the client into the ident, and the ident into the user.
        boolean shifted = !ident.text().isNone() && (user.text().toString().contains(" ") || isAddress(ident));
        Field first = fields.values().iterator().next();
        return shifted
                || hasCellBefore(clients)
                || (!first.equals(clients) && isOddFirstWord(first, clients, fields.containsKey("vhost")));
    }

    /** A prefix that ends in a tab or a comma becomes part of the first word, and shifts nothing. */
    private static boolean hasCellBefore(Field clients) {
        String text = clients.text().toString();
        return text.contains("\t")
                || (text.contains(",") && !text.contains(", ") && !text.startsWith("unknown,") && !isAddress(clients));
    }

    private static boolean isOddFirstWord(Field word, Field clients, boolean isHost) {
        boolean lacksHost =
                isHost && !word.text().isNone() && new VirtualHost(word).text().isNone();
        return lacksHost || !isAddress(clients) || word.text().toString().endsWith(",");
    }

    private static boolean isAddress(Field field) {
        return new Address().parseClient(field.text());
    }
}

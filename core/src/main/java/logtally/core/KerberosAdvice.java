package logtally.core;

import java.util.Optional;

/** Explains Hadoop's Kerberos errors. Any call can raise one, since a ticket may expire during a run. */
public final class KerberosAdvice {
    private KerberosAdvice() {}

    /** Empty if Hadoop's message is about something else. */
    public static Optional<String> of(String message) {
        if (message.contains("SIMPLE authentication is not enabled")) {
            return Optional.of("the cluster needs Kerberos; set HADOOP_CONF_DIR to its configuration, and run kinit");
        }
        if (message.contains("failure to login") && message.contains(" from keytab ")) {
            return Optional.of("check KRB5PRINCIPAL and KRB5KEYTAB: "
                    + message.substring(message.indexOf("failure to login"))
                            .lines()
                            .findFirst()
                            .orElseThrow());
        }
        boolean hasNoTicket = message.contains("Client cannot authenticate via")
                || message.contains("Failed to find any Kerberos tgt")
                || message.contains("Ticket expired");
        if (!hasNoTicket) {
            return Optional.empty();
        }
        // Tasks, and clients that a scheduler starts, log in with delegation tokens. kinit would not help them.
        return Optional.of(
                System.getenv("HADOOP_TOKEN_FILE_LOCATION") != null
                        ? "there is no delegation token for it in HADOOP_TOKEN_FILE_LOCATION, and no Kerberos ticket"
                        : "your Kerberos ticket is missing or has expired; run kinit, or set KRB5PRINCIPAL and KRB5KEYTAB");
    }
}

/** A small read-only web server over the JDK's, for {@code serve} and for the metrics of {@code --follow}. */
package logtally.web.http;

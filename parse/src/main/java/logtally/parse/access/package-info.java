/**
 * Logs that a template describes: the common and combined formats, those of proxies and clouds, and any pasted Apache,
 * nginx or HAProxy format.
 */
package logtally.parse.access;

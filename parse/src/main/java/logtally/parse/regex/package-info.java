/** Formats whose fields are the groups of a pattern: a file's {@code pattern}, or {@code --log-format regex:RE}. */
package logtally.parse.regex;

/** Knows an archive by its first bytes, and unpacks it. */
package logtally.formats.codec;

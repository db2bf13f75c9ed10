/** The adapter to ORC's library, which cannot be called without Hadoop's types. */
package logtally.formats.orc;

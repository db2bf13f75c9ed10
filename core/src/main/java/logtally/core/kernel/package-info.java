/**
 * The searches that every byte of a log goes through, in two implementations with the same results: one on words of
 * eight bytes, and one on the Vector API, which is in {@code src/main/java17} and is loaded only where it pays.
 */
package logtally.core.kernel;

/** The directory {@code _state}: the manifest and the tally files. Every later release must read this format. */
package logtally.nightly.state;

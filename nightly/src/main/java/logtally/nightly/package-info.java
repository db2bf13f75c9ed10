/** A nightly run: counts each new line once into stored tallies, commits them, and publishes their days. */
package logtally.nightly;

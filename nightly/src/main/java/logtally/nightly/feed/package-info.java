/**
 * Finds the lines of growing, rotating files that have not been counted yet, for nightly runs and {@code --follow} alike.
 * {@link logtally.nightly.feed.LogFeed} is the way in. It knows a log by its content, whichever file holds it, and {@link
 * logtally.nightly.feed.HoldBack} decides what is left for later because it may still be being written.
 */
package logtally.nightly.feed;

/** {@code --follow}: counts what a {@link logtally.nightly.feed.LogFeed} or a pipe brings, and has a result at any moment. */
package logtally.nightly.follow;

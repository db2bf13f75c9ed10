/**
 * {@code --follow}: one more source of blocks for the mapper, and a result at any moment. It lies beside the nightly run
 * because it knows a log again in the same way.
 */
package logtally.report.follow;

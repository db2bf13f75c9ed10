/**
 * Reads stored tallies. A {@link logtally.nightly.query.History} is one commit, and answers the {@link
 * logtally.nightly.query.TallyQuery}s of {@code rollup}, the result files, the pages and the server alike.
 */
package logtally.nightly.query;

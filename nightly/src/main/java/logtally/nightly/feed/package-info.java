/** Tells by content which known log a file holds and which of its lines are new, however it was rotated. */
package logtally.report.identity;

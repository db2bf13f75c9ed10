/** Remembers the times that each slice of a file spans, so that a later question reads only those that it asks about. */
package logtally.job.span;

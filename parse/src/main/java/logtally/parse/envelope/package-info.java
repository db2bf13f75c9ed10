/**
 * What a runtime or a collector puts around each line of another log: Kubernetes' CRI, Docker's JSON, syslog, the prefix
 * of {@code grep -H}. Envelopes may lie inside each other, and any format of single lines or stamped records inside them.
 */
package logtally.parse.envelope;

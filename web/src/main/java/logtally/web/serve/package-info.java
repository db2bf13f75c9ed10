/** {@code logtally serve}: the pages, and any question about the stored tallies, over HTTP. */
package logtally.web.serve;

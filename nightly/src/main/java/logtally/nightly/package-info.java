/** Nightly reports: counts each new line once into stored tallies, publishes their days, and rolls them up. */
package logtally.report;

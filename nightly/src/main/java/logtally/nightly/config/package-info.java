/** Reads a nightly config into reports. Its keys are the long options, and each error names its line. */
package logtally.nightly.config;

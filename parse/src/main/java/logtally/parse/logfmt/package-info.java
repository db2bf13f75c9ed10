/** Lines of named values: logfmt's {@code name=value} and LTSV's {@code label:value}. */
package logtally.parse.logfmt;

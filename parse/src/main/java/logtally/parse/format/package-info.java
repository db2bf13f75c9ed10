/** What the engines share: a format of the catalogue made ready for a run, and the scanner that gives its names. */
package logtally.parse.format;

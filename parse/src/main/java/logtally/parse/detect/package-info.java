/** Chooses the engine of each format, tells a file's dialect from its head, and gives the scanner of its records. */
package logtally.parse.detect;

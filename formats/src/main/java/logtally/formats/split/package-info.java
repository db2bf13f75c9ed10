/** Cuts content into slices that tasks read apart, and a slice into blocks of whole records. */
package logtally.formats.split;

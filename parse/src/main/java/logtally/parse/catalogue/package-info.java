/**
 * Log formats as data: the schema of their TOML files, and the catalogue of the built-in ones and the user's. The
 * built-in files lie beside these classes, and {@code index.txt} lists them in the order of detection.
 */
package logtally.parse.catalogue;

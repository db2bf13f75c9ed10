/** TOML files, as configs and log formats are written: typed values, and errors that name the file and the line. */
package logtally.core.toml;

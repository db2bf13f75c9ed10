/** The members of tar and zip files. */
package logtally.formats.bundle;

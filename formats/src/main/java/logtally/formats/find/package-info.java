/** Turns the paths, globs and directories that a user names into files, and passes over those that hold no logs. */
package logtally.formats.find;

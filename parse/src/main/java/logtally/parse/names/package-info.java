/** The one mapper from a format's own fields to the names that its file in the catalogue gives, such as {@code duration}. */
package logtally.parse.names;

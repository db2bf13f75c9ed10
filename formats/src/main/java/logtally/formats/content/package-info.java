/** A source's stored bytes to lines of UTF-8, through the layers that it needs: archives, containers, charsets and JSON documents. */
package logtally.formats.content;

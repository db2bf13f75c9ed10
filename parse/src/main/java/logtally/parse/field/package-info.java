/** Fields that several formats share: the parts of a request, a URL and an address. */
package logtally.parse.field;

/** Inputs on web servers: patterns of URLs, and downloads that outlast a broken connection. Secrets stay in here. */
package logtally.formats.web;

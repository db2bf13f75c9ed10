/** The HTML pages: views of a {@link logtally.nightly.query.History}, rendered by Mustache templates. */
package logtally.web.page;

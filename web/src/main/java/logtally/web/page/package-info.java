/** The HTML pages: views of a {@link logtally.report.page.History}, rendered by Mustache templates. */
package logtally.report.page;

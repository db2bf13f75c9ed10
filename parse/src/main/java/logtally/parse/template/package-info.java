/**
 * Templates, which are values with fixed text between them, and the one matcher of their lines. The packages
 * {@code access} and {@code app} read the syntaxes of servers and of loggers into them, and say where their values end.
 */
package logtally.parse.template;

/**
 * The logs that applications write about themselves: a time, a level and a message, often with a stack trace below.
 * Known layouts and pasted ones are patterns in log4j's language, which the matcher of all templates reads.
 */
package logtally.parse.app;

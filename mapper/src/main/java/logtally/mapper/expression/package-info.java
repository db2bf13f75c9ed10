/** Conditions as operations on selections, and the expressions of {@code --let} as columns. */
package logtally.mapper.expression;

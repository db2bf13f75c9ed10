/** The text that Hive writes for a table with no row format of its own. */
package logtally.parse.hive;

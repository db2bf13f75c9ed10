/**
 * Files of binary records: Parquet and ORC, which are read by columns or as JSON lines, and Avro and SequenceFiles, which
 * become lines. A format's library is loaded when the first such file is met.
 */
package logtally.formats.table;

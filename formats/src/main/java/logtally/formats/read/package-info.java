/** Opens sources, pipes and bundles, and gives their heads and blocks. Both engines read through {@link SourceReader}. */
package logtally.formats.read;

package logtally.formats.storage;

import logtally.core.Failure;

/**
 * A file whose parts can be read in any order, unlike a pipe. I/O errors are thrown as a {@link Failure}, so that no
 * decoder takes them for a damaged file.
 */
public interface ByteRanges {
    long size();

    /** Fills the range of the array from that position, which the file must have. */
    void read(long position, byte[] into, int from, int length);
}

package logtally.formats.storage;

import logtally.core.Failure;

/** A file whose parts can be read in any order, unlike a pipe. Its faults are a {@link Failure}, and not taken for damage. */
public interface ByteRanges {
    long size();

    /** Fills the range of the array from that position, which the file must have. */
    void read(long position, byte[] into, int from, int length);
}

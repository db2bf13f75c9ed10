package logtally.nightly.state;

/** A file of stored tallies, as the manifest knows it. */
public final class TallyFile {
    final String name;
    final int checksum;

    TallyFile(String name, int checksum) {
        this.name = name;
        this.checksum = checksum;
    }
}

package logtally.report.state;

/** A file of stored tallies, as the manifest knows it. */
public final class Run {
    final String name;
    final int checksum;

    Run(String name, int checksum) {
        this.name = name;
        this.checksum = checksum;
    }
}

package logtally.formats.storage;

/** What tells the present content of a file from any other that its name has had or will have, without reading it. */
public final class FileVersion {
    public final String id;
    public final long changedMillis;

    public FileVersion(String id, long changedMillis) {
        this.id = id;
        this.changedMillis = changedMillis;
    }
}

package logtally.core.input;

/** Where a source lies in the tar or zip at its location. */
public final class Member {
    /** Its path from the top of the outermost bundle, through any nested ones. */
    public final String path;

    /** The stored size of the whole bundle, which must be read to reach its members; 0 if unknown. */
    public final long bundleBytes;

    public Member(String path, long bundleBytes) {
        this.path = path;
        this.bundleBytes = bundleBytes;
    }
}

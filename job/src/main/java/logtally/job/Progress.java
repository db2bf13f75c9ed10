package logtally.job;

/** Hears how a run is going, from any thread. */
public interface Progress {
    Progress SILENT = new Progress() {};

    /** Something that the user should know at once, such as a job's tracking URL. */
    default void note(String message) {}

    /** How far the current phase is, from 0 to 1; negative if there is no telling. Cheap enough for every block. */
    default void update(String phase, double done) {}
}

package logtally.nightly;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import logtally.nightly.state.Day;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;
import logtally.nightly.state.Tallies;

/** The last resort of {@code --rebuild}, for tallies that can be neither read nor computed again. */
final class DamagedTallies {
    private DamagedTallies() {}

    /** Checks all stored tallies, and returns a warning for each that it drops. */
    static List<String> drop(Manifest manifest, State state) throws IOException {
        List<String> warnings = new ArrayList<>();
        for (Map.Entry<Integer, Day> day : manifest.days.entrySet()) {
            for (Map.Entry<String, Tallies> entry : day.getValue().tallies.entrySet()) {
                Tallies tallies = entry.getValue();
                if (tallies.tallyFile != null && state.store.isDamaged(tallies.tallyFile)) {
                    tallies.drop();
                    // With a later revision, publishing would remove their result file.
                    tallies.revision = Math.min(tallies.revision, state.published());
                    manifest.changed = true;
                    warnings.add("dropped the damaged tallies of " + entry.getKey() + " for " + Day.label(day.getKey())
                            + ", which cannot be computed again; their result file is kept");
                }
            }
        }
        return warnings;
    }
}

package logtally.nightly;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.formats.storage.Storage;
import logtally.formats.write.AtomicFile;
import logtally.formats.write.ResultFiles;
import logtally.nightly.state.State;

/** The result files of a report with {@code by}, which lie in a directory for each group, as {@code -o} writes them. */
final class GroupFiles implements ResultFiles.Place {
    /** The paths of the files that are whole. */
    private final Set<String> written = new HashSet<>();

    private final Storage storage;
    private final URI directory;

    GroupFiles(Storage storage, URI directory) {
        this.storage = storage;
        this.directory = directory;
    }

    /** For each name of a file, the groups' directories that hold one. {@code names} are the entries of {@code directory}. */
    static Map<String, List<URI>> list(Storage storage, URI directory, Set<String> names) {
        Map<String, List<URI>> found = new HashMap<>();
        addGroups(storage, directory, names, found);
        return found;
    }

    private static void addGroups(Storage storage, URI directory, Set<String> names, Map<String, List<URI>> found) {
        for (String name : names) {
            if (name.indexOf('=') > 0) {
                URI group = storage.child(directory, name);
                Set<String> inner = State.namesIn(storage, group);
                for (String file : inner) {
                    found.computeIfAbsent(file, unused -> new ArrayList<>()).add(group);
                }
                addGroups(storage, group, inner, found);
            }
        }
    }

    @Override
    public OutputStream create(String name) throws IOException {
        return AtomicFile.createDraft(storage, locate(name));
    }

    @Override
    public void complete(String name, OutputStream file) throws IOException {
        file.close();
        AtomicFile.publishDraft(storage, locate(name));
        written.add(locate(name).getPath());
    }

    boolean wrote(URI file) {
        return written.contains(file.getPath());
    }

    private URI locate(String name) {
        URI file = directory;
        for (String step : name.split("/", -1)) {
            file = storage.child(file, step);
        }
        return file;
    }
}

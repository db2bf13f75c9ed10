package logtally.formats.find;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import logtally.formats.bundle.BundleKind;

/** Which files of a bundle an input names: by the rules of {@link InputWalk}, but a whole path at a time. */
public final class MemberFilter {
    /** What to do with a member. Where globs disagree, the later constant wins. */
    public enum Choice {
        SKIP,
        /** Only files inside it may be wanted. */
        ENTER,
        TAKE
    }

    private final List<String> globs;
    private final Predicate<String> isOutsideSpan;
    private final Set<String> matched;
    private final Map<String, List<String[]>> alternatives = new HashMap<>();
    private final Map<String, Pattern> patterns = new HashMap<>();

    /** No globs stand for every file. Those that take a file are added to {@code matched}. */
    public MemberFilter(List<String> globs, Partitions partitions, Set<String> matched) {
        this.globs = globs.isEmpty() ? List.of("") : globs;
        isOutsideSpan = partitions.outsideAmong(List.of());
        this.matched = matched;
    }

    /** The empty path is the bundle itself. */
    public Choice choose(String path) {
        String[] names = names(path);
        Choice best = path.isEmpty() ? Choice.ENTER : Choice.SKIP;
        for (String glob : globs) {
            for (String[] parts : alternatives.computeIfAbsent(glob, MemberFilter::expand)) {
                Choice choice = match(parts, 0, names, 0);
                if (choice == Choice.TAKE) {
                    matched.add(glob);
                }
                best = better(best, choice);
            }
        }
        return best;
    }

    /** For a task, which is told the one file to find. */
    public static Choice chooseOnly(String wanted, String path) {
        boolean leadsThere = path.isEmpty() || wanted.startsWith(path + "/");
        return wanted.equals(path) ? Choice.TAKE : leadsThere ? Choice.ENTER : Choice.SKIP;
    }

    private static List<String[]> expand(String glob) {
        List<String[]> all = new ArrayList<>();
        for (String alternative : Glob.alternatives(glob, glob.length())) {
            all.addAll(expand(alternative));
        }
        if (all.isEmpty()) {
            all.add(names(glob.replaceAll("(^|/)\\*\\*(?=[^/])", "$1**/*")));
        }
        return all;
    }

    private static String[] names(String path) {
        return Arrays.stream(path.split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toArray(String[]::new);
    }

    private Choice match(String[] parts, int part, String[] names, int name) {
        if (name == names.length) {
            boolean namesBundle = part > 0 && BundleKind.isNamedSo(parts[part - 1]);
            return part == parts.length ? Choice.TAKE : namesBundle ? Choice.ENTER : Choice.SKIP;
        }
        if (part == parts.length || parts[part].equals("**")) {
            Choice deeper = fits("*", names, name) ? match(parts, part, names, name + 1) : Choice.SKIP;
            return part == parts.length ? deeper : better(deeper, match(parts, part + 1, names, name));
        }
        return parts[part].equals(names[name]) || fits(parts[part], names, name)
                ? match(parts, part + 1, names, name + 1)
                : Choice.SKIP;
    }

    private boolean fits(String pattern, String[] names, int index) {
        String name = names[index];
        return !NonLogNames.isHiddenFrom(pattern, index == 0 ? "" : names[index - 1], name)
                && !NonLogNames.isBeingCopied(pattern, name)
                && !NonLogNames.isTestFile(name)
                && !isOutsideSpan.test(name)
                && patterns.computeIfAbsent(pattern, Glob::compile)
                        .matcher(name)
                        .matches();
    }

    private static Choice better(Choice one, Choice other) {
        return one.compareTo(other) >= 0 ? one : other;
    }
}

package logtally.parse.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import logtally.core.query.Query;
import org.jspecify.annotations.Nullable;

/** One step of the paths that are wanted. A member named {@code a.b} takes the same two steps as {@code b} in {@code a}. */
final class PathNode {
    private static final int NO_INDEX = -1;
    private static final int MOST_INDEX_DIGITS = 9;
    private static final int INITIALS = 64;

    /** Null if only paths below it are wanted. */
    @Nullable
    JsonField field;

    /** The value that was last met here, and its object, as places in the line: a repeated name undoes it. */
    long lastLine;

    int lastObject;
    int lastFrom;
    int lastTo;

    final String path;

    private final byte[] name;
    private final int index;
    private PathNode[] children = {};
    /** The children again, chained by their first byte, since a common name wants dozens of names. */
    private final @Nullable PathNode[] byInitial = new PathNode[INITIALS];

    private @Nullable PathNode sameInitial;

    /** The line's object. */
    PathNode() {
        path = "";
        name = new byte[0];
        index = NO_INDEX;
    }

    private PathNode(String path, byte[] name) {
        this.path = path;
        this.name = name;
        String text = new String(name, UTF_8);
        boolean isIndex =
                Query.isNumber(text) && name.length <= MOST_INDEX_DIGITS && (name.length == 1 || name[0] != '0');
        index = isIndex ? Integer.parseInt(text) : NO_INDEX;
    }

    /** The child of that name, added if it is new. */
    PathNode add(byte[] childName, String childPath) {
        for (PathNode child : children) {
            if (Arrays.equals(child.name, childName)) {
                return child;
            }
        }
        PathNode child = new PathNode(childPath, childName);
        children = Arrays.copyOf(children, children.length + 1);
        children[children.length - 1] = child;
        int initial = initial(childName, 0, childName.length);
        child.sameInitial = byInitial[initial];
        byInitial[initial] = child;
        return child;
    }

    private static int initial(byte[] bytes, int from, int to) {
        return (from == to ? '.' : bytes[from]) & (INITIALS - 1);
    }

    boolean hasChildren() {
        return children.length > 0;
    }

    @Nullable
    PathNode member(byte[] bytes, int from, int to) {
        for (PathNode child = byInitial[initial(bytes, from, to)]; child != null; child = child.sameInitial) {
            int end = from + child.name.length;
            if ((end == to || (end < to && bytes[end] == '.'))
                    && Arrays.equals(child.name, 0, child.name.length, bytes, from, end)) {
                return end == to ? child : child.member(bytes, end + 1, to);
            }
        }
        return null;
    }

    @Nullable
    PathNode item(int wanted) {
        for (PathNode child : children) {
            if (child.index == wanted) {
                return child;
            }
        }
        return null;
    }
}

package logtally.formats.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.input.Head;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.input.TableFooter;
import logtally.formats.storage.ByteRanges;

/** A Parquet or ORC file whose footer has been read. */
public abstract class TableFile implements TableFooter {
    /** The last field of ORC's postscript, after which only the postscript's length comes. */
    private static final String ORC_END = "\202\364\3\3ORC";

    private static final int HEAD_ROWS = 40;
    private static final int HEAD_BYTES = 64 << 10;
    private static final int MOST_HEAD_BYTES = 4 << 20;

    final Source source;
    final ByteRanges ranges;
    /** By path, the nodes that are in no list or map. */
    final Map<String, TableNode> nodes = new LinkedHashMap<>();

    private final Map<String, ColumnType> types = new LinkedHashMap<>();
    private List<TableNode> topLevel = List.of();

    TableFile(Source source, ByteRanges ranges) {
        this.source = source;
        this.ranges = ranges;
    }

    /** The rows of one row group or stripe, some at a time. */
    interface Group extends Closeable {
        /** Called before the first {@link #nextRows}. */
        ColumnValues values(TableNode node);

        /** Returns how many rows the values must now be stepped through; 0 at the end. */
        int nextRows() throws IOException;
    }

    /** Where the group starts in the file, which decides the slice that has it. */
    abstract long offsetOf(int group);

    abstract long rowsOf(int group);

    /** With {@code onlyStart}, it may end after some thousands of rows. */
    abstract Group open(int group, boolean onlyStart) throws IOException;

    /** Fails with the cause if the file is cut short, damaged, encrypted or of a kind that is not read. */
    public static TableFile open(Source source, ByteRanges ranges, boolean isOrc) {
        try {
            return isOrc ? OrcTable.of(source, ranges) : ParquetTable.of(source, ranges);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw damage(source, isOrc ? "ORC" : "Parquet", e);
        } catch (NoClassDefFoundError e) {
            if (!isOrc) {
                throw e;
            }
            throw new Failure(
                    1,
                    "cannot read " + source
                            + ": ORC needs Hadoop; start logtally with its launcher, or with hadoop jar",
                    e);
        }
    }

    public static boolean endsAsOrc(ByteRanges file) {
        byte[] last = new byte[ORC_END.length()];
        if (file.size() > last.length) {
            file.read(file.size() - last.length - 1, last, 0, last.length);
        }
        return new String(last, ISO_8859_1).equals(ORC_END);
    }

    final void setColumns(List<TableNode> columns) {
        topLevel = columns;
        addNodes("", columns);
    }

    private void addNodes(String prefix, List<TableNode> siblings) {
        for (TableNode node : siblings) {
            nodes.put(prefix + node.name, node);
            types.put(prefix + node.name, node.type);
            if (node.type == ColumnType.STRUCT) {
                addNodes(prefix + node.name + ".", node.children);
            }
        }
    }

    @Override
    public final Map<String, ColumnType> columns() {
        return types;
    }

    /** Whole rows. */
    final ColumnValues rowsOf(Group group) {
        ColumnValues.Struct row = new ColumnValues.Struct();
        topLevel.forEach(node -> row.add(node.name, group.values(node)));
        return row;
    }

    @Override
    public final Head firstRows() {
        ByteBuilder lines = new ByteBuilder();
        try (TableInput rows = new TableInput(this, 0, Slice.END, /* onlyStart= */ true)) {
            boolean more = true;
            for (int count = 0; more && lines.length() < (count < HEAD_ROWS ? MOST_HEAD_BYTES : HEAD_BYTES); count++) {
                more = rows.appendRow(lines);
            }
            return new Head(lines.toArray(), 0, !more, /* plain= */ false);
        } catch (IOException | RuntimeException e) {
            throw damage(e);
        }
    }

    final Failure damage(Throwable thrown) {
        return damage(source, title(), thrown);
    }

    /** The libraries wrap what goes wrong below them, which may be the storage's fault and not the file's. */
    private static Failure damage(Source source, String title, Throwable thrown) {
        Throwable root = thrown;
        while (!(root instanceof Failure) && root.getCause() != null) {
            root = root.getCause();
        }
        String cause = Objects.toString(root.getMessage(), root.getClass().getSimpleName());
        return root instanceof Failure
                ? (Failure) root
                : new Failure(
                        1,
                        "cannot read " + source + ": the " + title + " file is damaged ("
                                + Printable.excerpt(Span.of(cause)) + ")",
                        thrown);
    }

    private String title() {
        return kind().equals("orc") ? "ORC" : "Parquet";
    }

    /** The error for a file that cannot be read for a known cause. */
    final Failure refusal(String cause) {
        return Failure.run(Printable.of("cannot read " + source + ": the " + title() + " file " + cause));
    }

    final byte[] read(long position, long length) throws IOException {
        if (position < 0 || length < 0 || length > Math.min(Integer.MAX_VALUE, ranges.size() - position)) {
            throw new IOException("it points to bytes that it does not have");
        }
        byte[] bytes = new byte[(int) length];
        ranges.read(position, bytes, 0, bytes.length);
        return bytes;
    }
}

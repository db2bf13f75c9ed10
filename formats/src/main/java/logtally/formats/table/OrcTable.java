package logtally.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.ColumnType;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.formats.orc.OrcReaders;
import logtally.formats.storage.ByteRanges;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** An ORC file. */
final class OrcTable extends TableFile {

    private static final List<String> OF_ACID =
            List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

    final Reader reader;
    private @Nullable List<StripeStatistics> statistics;

    static TableFile of(Source source, ByteRanges ranges) throws IOException {
        return new OrcTable(source, ranges);
    }

    private OrcTable(Source source, ByteRanges ranges) throws IOException {
        super(source, ranges);
        if (!endsAsOrc(ranges)) {
            throw refusal(SliceEnd.CUT_SHORT + ": it ends with no footer");
        }
        reader = OrcReaders.open(ranges);
        // Without their keys, the library would give masked values in place of the real ones.
        if (reader.getColumnEncryptionKeys().length > 0) {
            throw refusal("has encrypted columns, and logtally takes no keys; write a plain copy first");
        }
        TableNode root = nodeOf("value", reader.getSchema());
        if (root.type == ColumnType.STRUCT && reader.getSchema().getFieldNames().equals(OF_ACID)) {
            throw refusal(
                    "is of a Hive ACID table, whose files include deleted rows; export the table with Hive first");
        }
        setColumns(root.type == ColumnType.STRUCT ? root.children : List.of(root));
    }

    /** A union is just its value, as in Avro, so it passes for a map: its names are free. */
    private static TableNode nodeOf(String name, TypeDescription type) {
        List<TableNode> children = new ArrayList<>();
        for (TypeDescription child : Objects.requireNonNullElse(type.getChildren(), List.<TypeDescription>of())) {
            boolean isNamed = type.getCategory() == TypeDescription.Category.STRUCT;
            children.add(nodeOf(isNamed ? type.getFieldNames().get(children.size()) : "", child));
        }
        return new TableNode(name, typeOf(type.getCategory()), children, type.getId());
    }

    private static ColumnType typeOf(TypeDescription.Category category) {
        switch (category) {
            case BYTE:
            case SHORT:
            case INT:
            case LONG:
                return ColumnType.INTEGER;
            case FLOAT:
            case DOUBLE:
                return ColumnType.DOUBLE;
            case DATE:
            case TIMESTAMP:
            case TIMESTAMP_INSTANT:
                return ColumnType.TIME;
            case BOOLEAN:
            case DECIMAL:
            case STRUCT:
            case LIST:
            case MAP:
                return ColumnType.valueOf(category.name());
            case UNION:
                return ColumnType.MAP;
            default:
                return ColumnType.TEXT;
        }
    }

    @Override
    public String kind() {
        return "orc";
    }

    @Override
    public boolean isExport() {
        return false;
    }

    @Override
    public int groups() {
        return reader.getStripes().size();
    }

    @Override
    long offsetOf(int group) {
        return reader.getStripes().get(group).getOffset();
    }

    @Override
    long rowsOf(int group) {
        return reader.getStripes().get(group).getNumberOfRows();
    }

    @Override
    Group open(int group, boolean onlyStart) {
        return new OrcStripe(reader, reader.getStripes().get(group), onlyStart);
    }

    /** Older writers ordered texts wrongly, and gave the bounds of timestamps in a zone that they did not name. */
    @Override
    public @Nullable Bounds bounds(int group, String column) {
        TableNode node = nodes.get(column);
        try {
            statistics = statistics != null ? statistics : reader.getStripeStatistics();
        } catch (IOException e) {
            throw damage(e);
        }
        if (node == null
                || group >= statistics.size()
                || !reader.getWriterVersion().includes(OrcFile.WriterVersion.ORC_135)) {
            return null;
        }
        ColumnStatistics values = statistics.get(group).getColumnStatistics()[node.id];
        TypeDescription.Category category =
                reader.getSchema().findSubtype(node.id).getCategory();
        byte[] least = values.getNumberOfValues() == 0 ? null : bound(values, category, -1);
        byte[] greatest = least == null ? null : bound(values, category, 1);
        return least == null || greatest == null
                ? null
                : new Bounds(least, greatest, values.getNumberOfValues() < rowsOf(group));
    }

    /** The least for a side of -1, and the greatest for 1. */
    private static byte @Nullable [] bound(ColumnStatistics values, TypeDescription.Category category, int side) {
        ByteBuilder text = new ByteBuilder();
        if (values instanceof IntegerColumnStatistics) {
            IntegerColumnStatistics numbers = (IntegerColumnStatistics) values;
            if (numbers.getMinimum() > numbers.getMaximum()) {
                return null;
            }
            text.appendDecimal(side < 0 ? numbers.getMinimum() : numbers.getMaximum());
        } else if (values instanceof DoubleColumnStatistics
                && Double.isFinite(((DoubleColumnStatistics) values).getSum())) {
            DoubleColumnStatistics numbers = (DoubleColumnStatistics) values;
            text.append(OrcStripe.textOf(side < 0 ? numbers.getMinimum() : numbers.getMaximum(), category));
        } else if (values instanceof StringColumnStatistics && category != TypeDescription.Category.CHAR) {
            StringColumnStatistics texts = (StringColumnStatistics) values;
            String bound = side < 0 ? texts.getLowerBound() : texts.getUpperBound();
            // A bound that was not UTF-8 has lost its bytes.
            return bound == null || bound.contains("\uFFFD") ? null : bound.getBytes(UTF_8);
        } else if (values instanceof DateColumnStatistics
                && ((DateColumnStatistics) values).getMinimumLocalDate() != null) {
            DateColumnStatistics days = (DateColumnStatistics) values;
            new ValueTexts().appendDate(side < 0 ? days.getMinimumDayOfEpoch() : days.getMaximumDayOfEpoch(), text);
        } else if (values instanceof TimestampColumnStatistics
                && ((TimestampColumnStatistics) values).getMinimumUTC() != null) {
            TimestampColumnStatistics times = (TimestampColumnStatistics) values;
            // Writers round the times before 1970 in different ways.
            long seconds = (side < 0 ? times.getMinimumUTC() : times.getMaximumUTC())
                            .toInstant()
                            .getEpochSecond()
                    + side;
            new ValueTexts().appendTime(seconds, 0, ValueTexts.SHORTEST, OrcStripe.offsetOf(category), text);
        }
        return text.length() == 0 ? null : text.toArray();
    }
}

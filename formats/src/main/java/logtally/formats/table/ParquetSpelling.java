package logtally.formats.table;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Set;
import java.util.UUID;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.parse.spi.LineTime;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** How the values of one of Parquet's leaves are spelled, by its logical type or, in an old file, its converted one. */
final class ParquetSpelling {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MILLIS = 1000;
    private static final long MICROS = 1_000_000;
    private static final int MOST_DECIMAL_PLACES = 400;
    private static final Set<ConvertedType> UNSIGNED = Set.of(ConvertedType.UINT_32, ConvertedType.UINT_64);

    private enum Meaning {
        PLAIN,
        UNSIGNED,
        DECIMAL,
        DATE,
        CLOCK,
        TIMESTAMP,
        UUID,
        HALF
    }

    final ColumnType type;
    final Type stored;
    /** Of the clock that a timestamp is shown on, as {@link ValueTexts#appendTime} takes it. */
    int offset = ValueTexts.UTC;

    private final ValueTexts texts = new ValueTexts();
    private final Meaning meaning;
    private int scale;
    private long perSecond = MILLIS;

    ParquetSpelling(SchemaElement element) {
        stored = element.type;
        scale = element.scale;
        Meaning logical = element.isSetLogicalType() ? meaningOf(element.logicalType) : Meaning.PLAIN;
        meaning =
                logical == Meaning.PLAIN && element.isSetConverted_type() ? meaningOf(element.converted_type) : logical;
        type = typeOf(meaning, stored);
        if (Math.abs(scale) > MOST_DECIMAL_PLACES) {
            throw new IllegalArgumentException("a decimal has " + scale + " places");
        }
    }

    private Meaning meaningOf(LogicalType logical) {
        if (logical.isSetTIMESTAMP() || logical.isSetTIME()) {
            TimeUnit unit = logical.isSetTIME() ? logical.getTIME().unit : logical.getTIMESTAMP().unit;
            perSecond = unit.isSetMILLIS() ? MILLIS : unit.isSetMICROS() ? MICROS : ValueTexts.NANOS_PER_SECOND;
            offset = logical.isSetTIME() || !logical.getTIMESTAMP().isAdjustedToUTC ? LineTime.NO_OFFSET : offset;
            return logical.isSetTIME() ? Meaning.CLOCK : Meaning.TIMESTAMP;
        } else if (logical.isSetDECIMAL()) {
            scale = logical.getDECIMAL().scale;
            return Meaning.DECIMAL;
        } else if (logical.isSetINTEGER()) {
            return logical.getINTEGER().isSigned ? Meaning.PLAIN : Meaning.UNSIGNED;
        } else if (logical.isSetUUID() || logical.isSetFLOAT16()) {
            return logical.isSetUUID() ? Meaning.UUID : Meaning.HALF;
        }
        return logical.isSetDATE() ? Meaning.DATE : Meaning.PLAIN;
    }

    private Meaning meaningOf(ConvertedType converted) {
        perSecond = converted.name().endsWith("_MICROS") ? MICROS : MILLIS;
        if (converted.name().startsWith("TIME")) {
            return converted.name().startsWith("TIMESTAMP") ? Meaning.TIMESTAMP : Meaning.CLOCK;
        } else if (converted == ConvertedType.DECIMAL || converted == ConvertedType.DATE) {
            return converted == ConvertedType.DATE ? Meaning.DATE : Meaning.DECIMAL;
        }
        return UNSIGNED.contains(converted) ? Meaning.UNSIGNED : Meaning.PLAIN;
    }

    private static ColumnType typeOf(Meaning meaning, Type stored) {
        if (meaning == Meaning.TIMESTAMP || meaning == Meaning.DATE || stored == Type.INT96) {
            return ColumnType.TIME;
        } else if (meaning == Meaning.DECIMAL) {
            return ColumnType.DECIMAL;
        } else if (meaning == Meaning.HALF || stored == Type.FLOAT || stored == Type.DOUBLE) {
            return ColumnType.DOUBLE;
        } else if (meaning == Meaning.CLOCK || meaning == Meaning.UUID) {
            return ColumnType.OTHER;
        } else if (stored == Type.INT32 || stored == Type.INT64) {
            return ColumnType.INTEGER;
        }
        return stored == Type.BOOLEAN ? ColumnType.BOOLEAN : ColumnType.TEXT;
    }

    /** Whether its values come to {@link #append(Binary, ByteBuilder)}, and not as bits. */
    boolean isBinary() {
        return stored == Type.BYTE_ARRAY || stored == Type.FIXED_LEN_BYTE_ARRAY || stored == Type.INT96;
    }

    /** Takes an integer, the bits of a float or a double, or 1 for true. */
    void append(long bits, ByteBuilder out) {
        if (meaning == Meaning.TIMESTAMP) {
            long shift = offset == ValueTexts.UTC || offset == LineTime.NO_OFFSET ? 0 : offset;
            long nanos = Math.floorMod(bits, perSecond) * (ValueTexts.NANOS_PER_SECOND / perSecond);
            texts.appendTime(Math.floorDiv(bits, perSecond) + shift, nanos, ValueTexts.SHORTEST, offset, out);
        } else if (meaning == Meaning.PLAIN && type == ColumnType.INTEGER) {
            out.appendDecimal(bits);
        } else if (meaning == Meaning.DATE) {
            texts.appendDate(bits, out);
        } else {
            out.append(rarerText(bits));
        }
    }

    private String rarerText(long bits) {
        if (meaning == Meaning.DECIMAL) {
            return BigDecimal.valueOf(bits, scale).toPlainString();
        } else if (meaning == Meaning.UNSIGNED) {
            return stored == Type.INT32 ? Integer.toUnsignedString((int) bits) : Long.toUnsignedString(bits);
        } else if (meaning == Meaning.CLOCK) {
            long nanos = bits * (ValueTexts.NANOS_PER_SECOND / perSecond);
            return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plusNanos(nanos));
        } else if (stored == Type.BOOLEAN) {
            return Boolean.toString(bits != 0);
        }
        return ValueTexts.ofDouble(
                stored == Type.FLOAT
                        ? Float.toString(Float.intBitsToFloat((int) bits))
                        : Double.toString(Double.longBitsToDouble(bits)));
    }

    void append(Binary value, ByteBuilder out) {
        ByteBuffer bytes = value.toByteBuffer();
        if (type == ColumnType.TEXT) {
            int length = bytes.remaining();
            bytes.get(out.reserve(length), out.length(), length);
            out.setLength(out.length() + length);
        } else if (meaning == Meaning.DECIMAL) {
            out.append(new BigDecimal(new BigInteger(value.getBytes()), scale).toPlainString());
        } else if (meaning == Meaning.UUID) {
            out.append(new UUID(bytes.order(ByteOrder.BIG_ENDIAN).getLong(), bytes.getLong()).toString());
        } else if (meaning == Meaning.HALF) {
            out.append(ValueTexts.ofDouble(Float.toString(
                    floatOfHalf(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort()))));
        } else { // INT96: the nanoseconds of a Julian day, and then the day.
            long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
            long seconds = (bytes.getInt() - JULIAN_DAY_OF_1970) * Period.SECONDS_PER_DAY
                    + Math.floorDiv(nanos, ValueTexts.NANOS_PER_SECOND);
            texts.appendTime(
                    seconds, Math.floorMod(nanos, ValueTexts.NANOS_PER_SECOND), ValueTexts.SHORTEST, offset, out);
        }
    }

    /** A sign, five bits of exponent and ten of fraction. */
    private static float floatOfHalf(short half) {
        int exponent = half >> 10 & 0x1F;
        int fraction = half & 0x3FF;
        float special = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        float size = exponent == 0x1F
                ? special
                : Math.scalb((float) (exponent == 0 ? fraction : fraction | 0x400), Math.max(exponent, 1) - 25);
        return half < 0 ? -size : size;
    }

    /** A bound from the statistics, spelled; null if it is of no use. */
    byte @Nullable [] bound(byte[] plain) {
        ByteBuilder text = new ByteBuilder();
        int width = stored == Type.INT32 || stored == Type.FLOAT ? Integer.BYTES : Long.BYTES;
        ByteBuffer bits = ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
        if (type == ColumnType.TEXT || (meaning == Meaning.DECIMAL && stored == Type.FIXED_LEN_BYTE_ARRAY)) {
            append(Binary.fromConstantByteArray(plain), text);
        } else if (!isBinary() && plain.length == width) {
            append(width == Integer.BYTES ? bits.getInt() : bits.getLong(), text);
        } else {
            return null;
        }
        return type.isNumber() && !new Decimal().parse(text.into(new Span())) ? null : text.toArray();
    }
}

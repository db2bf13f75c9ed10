package logtally.parse.spi;

import logtally.core.Wire;

/** What a file's first records show of its times. */
public final class Dating {

    public static final Dating USUAL = new Dating(DateOrder.UNKNOWN, "", false);

    public final DateOrder order;

    /** The one field with full stamps, where no usual name holds the time; otherwise empty. */
    public final String field;

    /** Whether the stamps have no year. */
    public final boolean yearless;

    public Dating(DateOrder order, String field, boolean yearless) {
        this.order = order;
        this.field = field;
        this.yearless = yearless;
    }

    void write(Wire.Writer out) {
        out.text(order.name()).text(field).flag(yearless);
    }

    static Dating read(Wire.Reader in) {
        return new Dating(DateOrder.valueOf(in.text()), in.text(), in.flag());
    }
}

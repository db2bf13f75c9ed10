package logtally.cli;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import logtally.core.Printable;

/**
 * Draws a result in place on a terminal, over a status line, and leaves the terminal as it was.
 *
 * <p>It needs no size, and so follows any resizing: lines do not wrap, the cursor moves down without scrolling, and
 * whatever piles up on the last rows is drawn over.
 */
final class LiveScreen implements Closeable {
    /** More than any terminal shows. */
    static final int MOST_BYTES = 64 << 10;

    private static final String ENTER = "\033[?1049h\033[?25l\033[?7l";
    private static final String LEAVE = "\033[?7h\033[?25h\033[?1049l";
    private static final String TOP = "\033[H";
    private static final String BOTTOM = "\033[9999;1H";
    private static final String CLEAR_LINE = "\033[2K";
    private static final String CLEAR_BELOW = "\033[J";
    private static final String DOWN = "\r\033[B";
    private static final String UP = "\r\033[A";
    private static final String INVERSE = "\033[7m";
    private static final String PLAIN = "\033[m";

    private static final int MESSAGES_SHOWN = 3;
    private static final int MESSAGES_KEPT = 100;

    private final Streams streams;
    /** Messages that came while the screen was shown. They vanish with it, so they are printed again afterwards. */
    private final Deque<String> messages = new ArrayDeque<>();

    private boolean entered;
    private boolean closed;

    LiveScreen(Streams streams) {
        this.streams = streams;
    }

    synchronized void say(String message) {
        if (!entered || closed || !streams.errIsTerminal()) {
            streams.say(message);
            return;
        }
        messages.add(message);
        if (messages.size() > MESSAGES_KEPT) {
            messages.remove();
        }
    }

    synchronized void draw(String result, String status) throws IOException {
        if (closed) {
            return;
        }
        StringBuilder frame = new StringBuilder(entered ? "" : ENTER).append(TOP);
        entered = true;
        result.lines()
                .forEach(line ->
                        frame.append(CLEAR_LINE).append(Printable.of(line)).append(DOWN));
        frame.append(CLEAR_BELOW).append(BOTTOM).append(CLEAR_LINE);
        frame.append(INVERSE).append(' ').append(status).append(' ').append(PLAIN);
        Iterator<String> newest = messages.descendingIterator();
        for (int shown = 0; shown < MESSAGES_SHOWN && newest.hasNext(); shown++) {
            frame.append(UP)
                    .append(CLEAR_LINE)
                    .append(Printable.of(newest.next().lines().findFirst().orElse("")));
        }
        streams.print(frame.toString());
    }

    @Override
    public synchronized void close() throws IOException {
        if (entered && !closed) {
            streams.print(LEAVE);
            messages.forEach(streams::say);
        }
        closed = true;
    }
}

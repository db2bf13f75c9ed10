package logtally.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns SIGINT and SIGTERM into an orderly end with the command's own exit status. Java has no supported handler for
 * signals, so a shutdown hook waits for the command and then halts. A second signal ends the process at once.
 */
final class StopSignal {
    /** How long to wait for the command. Then the signal ends the process, as it must if nobody reads the output. */
    private static final long MOST_SECONDS = 60;

    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook;
    private volatile int status;

    StopSignal(Runnable stop) {
        hook = new Thread(() -> stopAndHalt(stop), "logtally-stop");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** While a hook runs, Java ignores further signals. Its only way to give them back to the system is not a public API. */
    private static void restoreDefaultAction(String name) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            handler.getField("SIG_DFL").get(null));
        } catch (ReflectiveOperationException unsupported) {
            // The wait for the command still has its limit.
        }
    }

    private void stopAndHalt(Runnable stop) {
        restoreDefaultAction("INT");
        restoreDefaultAction("TERM");
        stop.run();
        try {
            if (finished.await(MOST_SECONDS, TimeUnit.SECONDS)) {
                Runtime.getRuntime().halt(status);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Call it once all output is written. It lets the hook end the process with this status, which it returns. */
    int finish(int exitStatus) {
        status = exitStatus;
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException signalled) {
            // The hook is running, and now has its status.
        }
        return exitStatus;
    }
}

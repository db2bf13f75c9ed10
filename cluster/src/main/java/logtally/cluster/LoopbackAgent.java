package logtally.cluster;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.InetAddress;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.matcher.ElementMatchers;

/**
 * Keeps a JVM's servers on loopback. The test cluster has no authentication, and Hadoop's shuffle and application
 * master listen on every interface with no setting to say otherwise.
 */
public final class LoopbackAgent {
    private static final int BIND_ARGUMENTS = 4;

    private LoopbackAgent() {}

    public static void premain(String ignored, Instrumentation jvm)
            throws ClassNotFoundException, UnmodifiableClassException {
        Class<?> sockets = Class.forName("sun.nio.ch.Net");
        byte[] changed = new ByteBuddy()
                .decorate(sockets)
                .visit(Advice.to(LoopbackAgent.class)
                        .on(ElementMatchers.named("bind").and(ElementMatchers.takesArguments(BIND_ARGUMENTS))))
                .make()
                .getBytes();
        jvm.redefineClasses(new ClassDefinition(sockets, changed));
    }

    /** Copied into the start of the JDK's {@code bind(family, socket, address, port)}. */
    @Advice.OnMethodEnter
    @SuppressWarnings("UnusedVariable") // Assigning to the parameter is how the advice changes it.
    static void beforeBind(@Advice.Argument(value = 2, readOnly = false) InetAddress address) {
        if (address.isAnyLocalAddress()) {
            address = InetAddress.getLoopbackAddress();
        }
    }
}

package logtally.formats.codec;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.LongToIntFunction;

/** A C library of a 64-bit system, through the foreign function API of Java 22. The jar is built for Java 11, so it takes reflection. */
final class NativeLibrary {
    private final Object symbols;
    private final Method segmentOfBuffer;
    private final Method addressOfSegment;

    /** Throws {@link LinkageError} where the library or the API is missing. */
    NativeLibrary(String name) {
        try {
            Object arena = type("Arena").getMethod("global").invoke(null);
            symbols = type("SymbolLookup")
                    .getMethod("libraryLookup", String.class, type("Arena"))
                    .invoke(null, name, arena);
            segmentOfBuffer = type("MemorySegment").getMethod("ofBuffer", Buffer.class);
            addressOfSegment = type("MemorySegment").getMethod("address");
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign." + name);
    }

    /** A function that takes one pointer. What it returns means nothing if it is {@code void}. */
    LongToIntFunction function(String name) {
        MethodHandle handle = link(name);
        return pointer -> {
            try {
                return (int) handle.invokeExact(pointer);
            } catch (Throwable e) {
                throw new LinkageError(name, e);
            }
        };
    }

    private MethodHandle link(String name) {
        try {
            Object symbol = ((Optional<?>)
                            type("SymbolLookup").getMethod("find", String.class).invoke(symbols, name))
                    .orElseThrow();
            Object parameters = Array.newInstance(type("MemoryLayout"), 1);
            Array.set(parameters, 0, type("ValueLayout").getField("JAVA_LONG").get(null));
            Object signature = type("FunctionDescriptor")
                    .getMethod("of", type("MemoryLayout"), parameters.getClass())
                    .invoke(null, type("ValueLayout").getField("JAVA_INT").get(null), parameters);
            Object options = Array.newInstance(type("Linker$Option"), 0);
            return (MethodHandle) type("Linker")
                    .getMethod("downcallHandle", type("MemorySegment"), type("FunctionDescriptor"), options.getClass())
                    .invoke(type("Linker").getMethod("nativeLinker").invoke(null), symbol, signature, options);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Of the first byte of a direct buffer. */
    long addressOf(ByteBuffer buffer) {
        try {
            return (long) addressOfSegment.invoke(segmentOfBuffer.invoke(null, buffer.clear()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("address", e);
        }
    }
}

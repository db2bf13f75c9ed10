package logtally.cli;

/** The entry point of the launcher, of {@code java -jar} and of {@code hadoop jar}. It alone is compiled for Java 8. */
public final class Start {
    private Start() {}

    public static void main(String[] arguments) throws ClassNotFoundException {
        try {
            Class.forName("logtally.cli.Main");
        } catch (UnsupportedClassVersionError tooOld) {
            System.err.println("logtally: Java 11 or later is needed, and " + System.getProperty("java.home")
                    + " is Java " + System.getProperty("java.version") + "; set JAVA_HOME to a newer one");
            System.exit(1);
        }
        Main.main(arguments);
    }
}

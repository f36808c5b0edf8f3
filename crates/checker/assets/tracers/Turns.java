package nqueens;

/** Counts the loop iterations of a candidate edit, and replaces System.exit so that the host keeps running. */
public final class Turns {
    public static long left;
    public static boolean hasExited;

    private Turns() {}

    public static boolean take() {
        if (--left < 0 || hasExited) throw new Error();
        return true;
    }

    public static void exit(int status) {
        hasExited = true;
        throw new Error();
    }
}

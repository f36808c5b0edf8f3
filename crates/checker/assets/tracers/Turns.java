package nqueens;

/** What an edit that is being sifted calls in each turn of a loop, and in place of System.exit. */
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

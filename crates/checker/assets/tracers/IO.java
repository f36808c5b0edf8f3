import java.util.Scanner;

/** Replaces the IO class of Java 25 on older versions of Java. */
final class IO {
    private static Scanner lines;

    private IO() {}

    static void print(Object text) {
        System.out.print(text);
    }

    static void println(Object text) {
        System.out.println(text);
    }

    static void println() {
        System.out.println();
    }

    static String readln() {
        if (lines == null) lines = new Scanner(System.in);
        return lines.hasNextLine() ? lines.nextLine() : null;
    }

    static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the trace of a Java program, in the format that docs/formats.md describes.
 */
final class NQueensRecorder {
    private static final int MAX_CELLS = 130, MAX_NESTING = 2, MAX_DEPTH = 1000, FLUSH_AT = 1 << 14;
    private static final int MAX_ROWS = Integer.parseInt(System.getenv("NQUEENS_ROWS"));
    private static final int MAX_RECORDS = Integer.parseInt(System.getenv("NQUEENS_LINES"));
    private static final StringBuilder out = new StringBuilder(), value = new StringBuilder();
    private static final Map<Thread, Calls> threads = new HashMap<>();
    private static final Map<Class<?>, List<Field>> fields = new HashMap<>();
    private static final List<Class<?>> classes = new ArrayList<>();
    private static final FileOutputStream file;
    private static Calls own;
    private static long records, printed, reported;

    /** A variable as it was last seen. */
    private static final class Slot {
        String json = "";
        long seen;
    }

    private static final class Call {
        final Map<String, Slot> variables = new HashMap<>();
        Object owner;
        Call caller;
    }

    private static final class Calls {
        final Thread thread = Thread.currentThread();
        final Map<String, Slot> globals = new HashMap<>();
        Call running;
        int depth;
    }

    /** Counts what is printed, and is what ends the trace. */
    private static final class Watcher extends FileOutputStream implements Runnable, Thread.UncaughtExceptionHandler {
        Watcher() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            super.write(bytes, start, length);
            printed += length;
        }

        @Override
        public void run() {
            flushTrace();
        }

        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            fail(error);
            error.printStackTrace();
        }
    }

    static {
        try {
            file = new FileOutputStream(System.getenv("NQUEENS_TRACE"));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        Watcher watcher = new Watcher();
        System.setOut(new PrintStream(new BufferedOutputStream(watcher), true, StandardCharsets.UTF_8));
        Thread.setDefaultUncaughtExceptionHandler(watcher);
        Runtime.getRuntime().addShutdownHook(new Thread(watcher));
    }

    private NQueensRecorder() {}

    /** The owner is the object of a method, or the class of a static one. */
    static synchronized void call(String record, Object owner, Object[] arguments) {
        begin(record);
        Call call = new Call();
        call.caller = own.running;
        call.owner = owner == null && call.caller != null ? call.caller.owner : owner;
        own.running = call;
        own.depth++;
        Class<?> type = owner instanceof Class ? (Class<?>) owner : owner == null ? null : owner.getClass();
        for (; type != null && !classes.contains(type); type = type.getEnclosingClass()) classes.add(type);
        finish("argument\t", arguments);
    }

    static synchronized boolean line(String record, Object[] variables) {
        begin(record);
        finish("local\t", variables);
        return true;
    }

    static synchronized void leave() {
        begin("return");
        finish(null, null);
        own.running = own.running.caller;
        own.depth--;
    }

    static synchronized int at(int place, int index) {
        enterThread();
        out.append("at\t").append(place).append('\t').append(index).append('\n');
        return index;
    }

    static char at(int place, char key) {
        return key;
    }

    static long at(int place, long key) {
        at(place, (int) key);
        return key;
    }

    static <T> T at(int place, T key) {
        if (key instanceof Integer) at(place, ((Integer) key).intValue());
        return key;
    }

    private static void enterThread() {
        Thread thread = Thread.currentThread();
        if (own != null && own.thread == thread) return;
        if (!threads.containsKey(thread)) threads.put(thread, new Calls());
        own = threads.get(thread);
        out.append("thread\t").append(System.identityHashCode(own)).append('\n');
    }

    private static void begin(String record) {
        enterThread();
        if (++records > MAX_RECORDS || own.depth == MAX_DEPTH) {
            out.append("cut\n");
            flushTrace();
            Runtime.getRuntime().halt(0);
        }
        out.append(record).append('\n');
    }

    private static void finish(String kind, Object[] variables) {
        Call call = own.running;
        if (variables != null) {
            for (int k = 0; k < variables.length; k += 2) show(kind, call.variables, (String) variables[k], variables[k + 1]);
            for (Iterator<Map.Entry<String, Slot>> all = call.variables.entrySet().iterator(); all.hasNext(); ) {
                Map.Entry<String, Slot> variable = all.next();
                if (variable.getValue().seen == records) continue;
                out.append("local\t").append(variable.getKey()).append('\n');
                all.remove();
            }
        }
        if (call.owner != null && !(call.owner instanceof Class)) showFields(call.owner.getClass(), call.owner);
        for (int k = 0; k < classes.size(); k++) showFields(classes.get(k), null);
        if (printed != reported) out.append("output\t").append(reported = printed).append('\n');
        if (out.length() > FLUSH_AT) flushTrace();
    }

    private static void showFields(Class<?> type, Object owner) {
        for (Field field : fieldsOf(type)) {
            if (Modifier.isStatic(field.getModifiers()) != (owner == null)) continue;
            show("global\t", own.globals, field.getName(), read(field, owner));
        }
    }

    /** An object of the program's own is shown field by field. */
    private static void show(String kind, Map<String, Slot> known, String name, Object held) {
        if (held != null && isOwn(held.getClass()) && name.indexOf('.') < 0) {
            for (Field field : fieldsOf(held.getClass())) {
                if (Modifier.isStatic(field.getModifiers())) continue;
                show(kind, known, name.concat(".").concat(field.getName()), read(field, held));
            }
            return;
        }
        value.setLength(0);
        try {
            put(held, 0);
        } catch (RuntimeException changedByAnotherThread) {
            return;
        }
        Slot slot = known.get(name);
        if (slot == null) known.put(name, slot = new Slot());
        if (slot.seen == records) return;
        slot.seen = records;
        if (slot.json.contentEquals(value)) return;
        slot.json = value.toString();
        out.append(kind).append(name).append('\t').append(slot.json).append('\n');
    }

    private static boolean isOwn(Class<?> type) {
        return type.getClassLoader() != null && !type.isArray() && !type.isEnum() && !type.isSynthetic();
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> all = fields.get(type);
        if (all != null) return all;
        fields.put(type, all = new ArrayList<>());
        for (; type != null && isOwn(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && field.trySetAccessible()) all.add(field);
            }
        }
        return all;
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException error) {
            return null;
        }
    }

    private static void put(Object held, int depth) {
        if (held instanceof Integer) {
            value.append(((Integer) held).intValue());
        } else if (held instanceof Boolean || held instanceof Long || held instanceof Short || held instanceof Byte) {
            value.append(held);
        } else if (held == null) {
            value.append("null");
        } else if (held instanceof int[] && depth < MAX_NESTING) {
            int[] cells = (int[]) held;
            value.append('[');
            for (int k = 0; k < Math.min(cells.length, MAX_CELLS); k++) value.append(k > 0 ? "," : "").append(cells[k]);
            value.append(']');
        } else if (held instanceof Enum) {
            putText(((Enum<?>) held).name());
        } else if (isOwn(held.getClass())) {
            List<Object> parts = new ArrayList<>();
            for (Field field : fieldsOf(held.getClass())) {
                if (!Modifier.isStatic(field.getModifiers())) parts.add(read(field, held));
            }
            putAll(parts, "[", "]", depth);
        } else if (held instanceof CharSequence) {
            putText((CharSequence) held);
        } else if (held instanceof Character || held instanceof Double || held instanceof Float) {
            putText(held.toString());
        } else if (held instanceof Number) {
            value.append(((Number) held).longValue());
        } else if (held.getClass().isArray()) {
            List<Object> cells = new ArrayList<>();
            for (int k = 0; k < Math.min(Array.getLength(held), MAX_CELLS); k++) cells.add(Array.get(held, k));
            putAll(cells, "[", "]", depth);
        } else if (held instanceof Set) {
            putAll((Set<?>) held, "{\"set\":[", "]}", depth);
        } else if (held instanceof Collection) {
            putAll((Collection<?>) held, "[", "]", depth);
        } else if (held instanceof Map && depth == 0) {
            putAll(((Map<?, ?>) held).entrySet(), "{\"map\":[", "]}", -1);
        } else if (held instanceof Map.Entry) {
            putAll(java.util.Arrays.asList(((Map.Entry<?, ?>) held).getKey(), ((Map.Entry<?, ?>) held).getValue()), "[", "]", depth);
        } else if (held instanceof BitSet) {
            List<Integer> members = new ArrayList<>();
            for (int k = -1; (k = ((BitSet) held).nextSetBit(k + 1)) >= 0; ) members.add(k);
            putAll(members, "{\"set\":[", "]}", depth);
        } else {
            value.append("null");
        }
    }

    private static void putAll(Collection<?> parts, String open, String close, int depth) {
        if (depth == MAX_NESTING) {
            value.append("null");
            return;
        }
        int count = 0;
        value.append(open);
        for (Object part : parts) {
            boolean isRow = depth == 0 && part != null && (part instanceof Collection || part.getClass().isArray());
            if (count == (isRow ? MAX_ROWS : MAX_CELLS)) break;
            value.append(count++ > 0 ? "," : "");
            put(part, depth + 1);
        }
        value.append(close);
    }

    private static void putText(CharSequence text) {
        value.append('"');
        for (int k = 0; k < Math.min(text.length(), MAX_CELLS); k++) {
            char c = text.charAt(k);
            value.append(c == '"' || c == '\\' ? "\\" : "").append(c < ' ' ? ' ' : c);
        }
        value.append('"');
    }

    private static synchronized void fail(Throwable error) {
        enterThread();
        for (StackTraceElement place : error.getStackTrace()) {
            if (!System.getenv("NQUEENS_SOURCE").equals(place.getFileName())) continue;
            out.append("error\t").append(place.getLineNumber()).append('\t').append(error.getClass().getSimpleName());
            if (error.getMessage() != null) out.append(": ").append(error.getMessage().replace('\n', ' '));
            out.append('\n');
            return;
        }
    }

    private static synchronized void flushTrace() {
        try {
            file.write(out.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        out.setLength(0);
    }
}

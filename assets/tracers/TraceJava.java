import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Traces a Java program through the debugger interface, in the format that docs/formats.md
 * describes. Every line has a breakpoint, which is faster than stepping, and never enters a library.
 *
 * <p>usage: TraceJava TRACE OPTIONS CLASS,CLASS... MAIN N
 */
class TraceJava {
    static final int MAX_CELLS = 130;
    static final int MAX_DEPTH = 2;
    static final int FLUSH_EVERY = 100;
    static final Set<String> CONSTANTS = Set.of("java.lang.String", "java.lang.Integer",
            "java.lang.Long", "java.lang.Boolean", "java.lang.Character");

    static class Call {
        final int depth;
        final Map<String, String> known = new HashMap<>();
        int line;

        Call(int depth) {
            this.depth = depth;
        }
    }

    final PrintWriter out;
    final VirtualMachine vm;
    final int n;
    final List<ReferenceType> classes = new ArrayList<>();
    final Deque<Call> calls = new ArrayDeque<>();
    final Map<String, String> globals = new HashMap<>();
    /** Strings and boxed numbers never change, so each is asked for once. */
    final Map<ObjectReference, String> constants = new HashMap<>();
    /** Holding each object's mirror keeps its type and its length from being asked for again. */
    final Set<ObjectReference> seen = new HashSet<>();
    long printed;
    long records;

    TraceJava(PrintWriter out, VirtualMachine vm, int n) {
        this.out = out;
        this.vm = vm;
        this.n = n;
    }

    public static void main(String[] args) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> settings = connector.defaultArguments();
        settings.get("options").setValue(args[1]);
        settings.get("main").setValue(args[3] + " " + args[4]);
        VirtualMachine vm = connector.launch(settings);
        try (OutputStream input = vm.process().getOutputStream()) {
            input.write((args[4] + "\n").getBytes(StandardCharsets.UTF_8));
        }
        for (String name : args[2].split(",")) {
            ClassPrepareRequest request = vm.eventRequestManager().createClassPrepareRequest();
            request.addClassFilter(name);
            request.enable();
        }
        vm.eventRequestManager().createExceptionRequest(null, false, true).enable();
        Writer file = new OutputStreamWriter(new FileOutputStream(args[0]), StandardCharsets.UTF_8);
        try (PrintWriter out = new PrintWriter(new BufferedWriter(file))) {
            new TraceJava(out, vm, Integer.parseInt(args[4])).run();
        }
    }

    void run() throws Exception {
        while (true) {
            // A program that prints much at once waits until its output is taken.
            EventSet events = vm.eventQueue().remove(50);
            if (events == null) {
                copyOutput();
                out.flush();
                continue;
            }
            for (Event event : events) {
                if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) {
                    copyOutput();
                    return;
                } else if (event instanceof ClassPrepareEvent) {
                    hookLines(((ClassPrepareEvent) event).referenceType());
                } else if (event instanceof BreakpointEvent) {
                    arrive((BreakpointEvent) event);
                } else if (event instanceof ExceptionEvent) {
                    writeError((ExceptionEvent) event);
                }
            }
            for (Event event : events) {
                if (event instanceof MethodExitEvent) {
                    returnTo(((MethodExitEvent) event).thread().frameCount() - 1);
                }
            }
            events.resume();
        }
    }

    void hookLines(ReferenceType type) throws AbsentInformationException {
        classes.add(type);
        EventRequestManager requests = vm.eventRequestManager();
        for (Method method : type.methods()) {
            if (!method.isConstructor() && !method.isStaticInitializer() && !method.isAbstract()) {
                for (Location location : method.allLineLocations()) {
                    requests.createBreakpointRequest(location).enable();
                }
            }
        }
        MethodExitRequest exits = requests.createMethodExitRequest();
        exits.addClassFilter(type);
        exits.enable();
    }

    void returnTo(int depth) {
        while (!calls.isEmpty() && calls.peek().depth > depth) {
            out.print("return\t" + calls.pop().line + "\n");
        }
    }

    void arrive(BreakpointEvent event) throws Exception {
        List<StackFrame> frames = event.thread().frames();
        int line = event.location().lineNumber();
        returnTo(frames.size());
        boolean isNew = calls.isEmpty() || calls.peek().depth < frames.size();
        if (isNew) {
            // The caller may have changed something on the very line of the call.
            if (!calls.isEmpty()) {
                writeLocals(frames.get(frames.size() - calls.peek().depth));
            }
            calls.push(new Call(frames.size()));
            out.print("call\t" + line + "\t" + event.location().method().name() + "\n");
        } else {
            out.print("line\t" + line + "\n");
        }
        calls.peek().line = line;
        writeLocals(frames.get(0));
        writeFields(frames.get(0).thisObject());
        if (isNew) {
            out.print("line\t" + line + "\n");
        }
        copyOutput();
        if (++records % FLUSH_EVERY == 0) {
            out.flush();
        }
    }

    void writeLocals(StackFrame frame) throws AbsentInformationException {
        Map<String, String> known = calls.peek().known;
        Set<String> gone = new TreeSet<>(known.keySet());
        List<LocalVariable> variables = new ArrayList<>(frame.visibleVariables());
        Collections.sort(variables);
        Map<LocalVariable, Value> values = frame.getValues(variables);
        for (LocalVariable variable : variables) {
            String kind = variable.isArgument() ? "argument" : "local";
            writeChange(kind, variable.name(), text(values.get(variable), 0), known);
            gone.remove(variable.name());
        }
        for (String name : gone) {
            writeChange("local", name, "null", known);
        }
    }

    /** Static fields, and those of the object whose method is running, count as globals. */
    void writeFields(ObjectReference self) {
        for (ReferenceType type : classes) {
            boolean isRunning = self != null && self.referenceType().equals(type);
            List<Field> fields = new ArrayList<>(type.fields());
            fields.removeIf(field -> field.isSynthetic() || !(field.isStatic() || isRunning));
            Map<Field, Value> values = isRunning ? self.getValues(fields) : type.getValues(fields);
            for (Field field : fields) {
                writeChange("global", field.name(), text(values.get(field), 0), globals);
            }
        }
    }

    void writeChange(String kind, String name, String text, Map<String, String> known) {
        if (!known.getOrDefault(name, "null").equals(text)) {
            known.put(name, text);
            out.print(kind + "\t" + name + "\t" + (text.equals("null") ? "" : text) + "\n");
        }
    }

    /** A value as JSON. `null` stands for what is not shown. */
    String text(Value value, int depth) {
        if (value instanceof CharValue) {
            return quoted(value.toString());
        } else if (value instanceof FloatValue || value instanceof DoubleValue) {
            return quoted(value.toString());
        } else if (!(value instanceof ObjectReference)) {
            return String.valueOf(value);
        }
        ObjectReference object = (ObjectReference) value;
        if (constants.containsKey(object)) {
            return constants.get(object);
        }
        seen.add(object);
        String type = object.referenceType().name();
        if (CONSTANTS.contains(type)) {
            constants.put(object, object instanceof StringReference
                    ? quoted(((StringReference) object).value())
                    : text(field(object, "value"), depth));
            return constants.get(object);
        } else if (depth == MAX_DEPTH) {
            return "null";
        } else if (object instanceof ArrayReference) {
            return list(cells(object, MAX_CELLS), depth);
        }
        switch (type) {
            case "java.util.ArrayList":
                return list(cells(field(object, "elementData"), number(object, "size")), depth);
            case "java.util.Stack":
            case "java.util.Vector":
                int size = number(object, "elementCount");
                return list(cells(field(object, "elementData"), size), depth);
            case "java.util.HashSet":
                return "{\"set\":" + list(keys((ObjectReference) field(object, "map")), depth) + "}";
            default:
                return depth > 0 && classes.contains(object.referenceType())
                        ? list(parts(object), depth)
                        : "null";
        }
    }

    String list(List<Value> cells, int depth) {
        StringJoiner text = new StringJoiner(",", "[", "]");
        int rows = 0;
        for (Value cell : cells) {
            String part = text(cell, depth + 1);
            if (part.startsWith("[") && ++rows > 2 * n + 2) {
                break;
            }
            text.add(part);
        }
        return text.toString();
    }

    static List<Value> cells(Value value, int most) {
        ArrayReference array = (ArrayReference) value;
        int count = array == null ? 0 : Math.min(array.length(), Math.min(most, MAX_CELLS));
        return count == 0 ? List.of() : array.getValues(0, count);
    }

    static List<Value> keys(ObjectReference map) {
        List<Value> keys = new ArrayList<>();
        for (Value node : cells(field(map, "table"), MAX_CELLS)) {
            for (; node != null; node = field((ObjectReference) node, "next")) {
                keys.add(field((ObjectReference) node, "key"));
            }
        }
        return keys;
    }

    static List<Value> parts(ObjectReference object) {
        List<Value> parts = new ArrayList<>();
        for (Field field : object.referenceType().fields()) {
            if (!field.isStatic() && !field.isSynthetic()) {
                parts.add(object.getValue(field));
            }
        }
        return parts;
    }

    static Value field(ObjectReference object, String name) {
        return object.getValue(object.referenceType().fieldByName(name));
    }

    static int number(ObjectReference object, String name) {
        return ((IntegerValue) field(object, name)).value();
    }

    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.substring(0, Math.min(text.length(), MAX_CELLS)).toCharArray()) {
            boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
            quoted.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return quoted.append('"').toString();
    }

    void writeError(ExceptionEvent event) {
        Value detail = field(event.exception(), "detailMessage");
        String text = event.exception().referenceType().name()
                + (detail == null ? "" : ": " + ((StringReference) detail).value());
        if (!calls.isEmpty()) {
            out.print("error\t" + calls.peek().line + "\t" + text.replaceAll("\\s+", " ") + "\n");
        }
    }

    void copyOutput() throws IOException {
        InputStream errors = vm.process().getErrorStream();
        errors.skip(errors.available());
        InputStream output = vm.process().getInputStream();
        byte[] bytes = output.readNBytes(output.available());
        if (bytes.length > 0) {
            System.out.write(bytes);
            System.out.flush();
            printed += bytes.length;
            out.print("output\t" + printed + "\n");
        }
    }
}

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles and runs many candidate edits of one program, each in its own package, as
 * crates/checker/src/runner/fixing/batch/hosted.rs describes.
 *
 * <p>usage: NQueensSieve TURNS_SOURCE DRIVER_SOURCE FILE_NAME CLASS METHOD [N]
 */
public final class NQueensSieve extends ClassLoader {
    private static final int FIRST_BATCH = 40;
    private static final int LARGEST_BATCH = 320;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-nowarn", "-g:none", "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    private NQueensSieve() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        String[] edits = Files.readString(Path.of(System.getenv("NQUEENS_EDITS"))).split("\0");
        byte[] input = System.in.readAllBytes();
        PrintStream statuses = System.out;
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        int first = Integer.parseInt(System.getenv("NQUEENS_FIRST"));
        for (int size = FIRST_BATCH; first < edits.length; first += size, size = Math.min(2 * size, LARGEST_BATCH)) {
            int end = Math.min(first + size, edits.length);
            List<JavaFileObject> sources = new ArrayList<>();
            sources.add(source("nqueens/Turns.java", Files.readString(Path.of(args[0]))));
            sources.add(source("NQueensDriver.java", Files.readString(Path.of(args[1]))));
            for (int index = first; index < end; index++) {
                sources.add(source("edit" + index + "/" + args[2], "package edit" + index + "; " + edits[index]));
            }
            NQueensSieve batch = new NQueensSieve();
            batch.compile(sources);
            for (int index = first; index < end; index++) {
                System.setIn(new ByteArrayInputStream(input));
                String[] call = Arrays.copyOfRange(args, 3, args.length);
                call[0] = "edit" + index + "." + call[0];
                statuses.println(batch.classes.containsKey(call[0]) ? batch.run(call, System.getenv("NQUEENS_RESULTS") + "/edit-" + index) : "unbuilt");
            }
        }
        System.exit(0);
    }

    private static JavaFileObject source(String path, String text) {
        return new SimpleJavaFileObject(URI.create("edit:///" + path), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }
        };
    }

    /** The compiler writes no classes if any source has an error, so failing sources are removed and the rest retried. */
    private void compile(List<JavaFileObject> sources) {
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("class:///" + classes.size()), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        classes.put(name, new ByteArrayOutputStream());
                        return classes.get(name);
                    }
                };
            }
        };
        for (boolean hasShrunk = true; hasShrunk; ) {
            DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
            if (COMPILER.getTask(null, inMemory, diagnostics, OPTIONS, null, sources).call()) return;
            hasShrunk = false;
            for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
                hasShrunk |= diagnostic.getKind() == Diagnostic.Kind.ERROR && sources.remove(diagnostic.getSource());
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
        byte[] bytes = classes.get(name).toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    private String run(String[] call, String output) throws IOException, ReflectiveOperationException {
        Class<?> turns = loadClass("nqueens.Turns");
        turns.getField("left").setLong(null, Long.parseLong(System.getenv("NQUEENS_TURNS")));
        turns.getField("hasExited").setBoolean(null, false);
        Method driver = loadClass("NQueensDriver").getMethod("main", String[].class);
        driver.setAccessible(true);
        try (PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(output)), false, "UTF-8")) {
            System.setOut(out);
            driver.invoke(null, (Object) call);
        } catch (InvocationTargetException thrown) {
            if (turns.getField("hasExited").getBoolean(null)) return "ended";
            return turns.getField("left").getLong(null) < 0 ? "unfinished" : "crashed";
        }
        return "ended";
    }
}

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.StringJoiner;

/**
 * Calls a judge's method and prints what it gives, or a `main` of the kind that Java 25 allows.
 *
 * <p>usage: NQueensDriver CLASS METHOD [N]
 */
final class NQueensDriver {
    private NQueensDriver() {}

    public static void main(String[] args) throws Throwable {
        Class<?> type = Class.forName(args[0]);
        boolean isMain = args[1].equals("main");
        for (Method method : type.getDeclaredMethods()) {
            Class<?>[] takes = method.getParameterTypes();
            boolean fits = isMain ? takes.length == 0 || takes[0] == String[].class : takes.length == 1 && !takes[0].isArray();
            if (!method.getName().equals(args[1]) || !fits) continue;
            Object given = isMain ? Arrays.copyOfRange(args, 2, args.length) : Integer.valueOf(args[2]);
            try {
                method.setAccessible(true);
                Object owner = Modifier.isStatic(method.getModifiers()) ? null : make(type);
                if (!isMain) System.out.print('\f');
                Object result = takes.length == 0 ? method.invoke(owner) : method.invoke(owner, given);
                if (!isMain && result != null && !(result instanceof Boolean)) System.out.println("\f".concat(json(result)));
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
            return;
        }
        throw new NoSuchMethodException(args[1]);
    }

    private static Object make(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(make(outer));
    }

    private static String json(Object value) {
        if (value instanceof Object[]) return json(Arrays.asList((Object[]) value));
        if (value instanceof int[]) return Arrays.toString((int[]) value);
        if (value instanceof char[]) return json(new String((char[]) value));
        if (value instanceof String) return "\"".concat((String) value).concat("\"");
        if (!(value instanceof Iterable<?>)) return String.valueOf(value);
        StringJoiner text = new StringJoiner(",", "[", "]");
        for (Object part : (Iterable<?>) value) text.add(json(part));
        return text.toString();
    }
}

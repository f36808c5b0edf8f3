import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.StringJoiner;

/**
 * Calls the student's method as an online judge would, and prints the result. Also calls the
 * simplified `main` methods that Java 25 allows.
 *
 * <p>usage: NQueensDriver CLASS METHOD [N]
 */
final class NQueensDriver {
    private NQueensDriver() {}

    public static void main(String[] args) throws Throwable {
        Class<?> type = Class.forName(args[0]);
        boolean isMain = args[1].equals("main");
        for (Method method : type.getDeclaredMethods()) {
            Class<?>[] parameters = method.getParameterTypes();
            boolean fits = isMain ? parameters.length == 0 || parameters[0] == String[].class : parameters.length == 1 && !parameters[0].isArray();
            if (!method.getName().equals(args[1]) || !fits) continue;
            Object argument = isMain ? Arrays.copyOfRange(args, 2, args.length) : Integer.valueOf(args[2]);
            try {
                method.setAccessible(true);
                Object owner = Modifier.isStatic(method.getModifiers()) ? null : instantiate(type);
                if (!isMain) System.out.print('\f');
                Object result = parameters.length == 0 ? method.invoke(owner) : method.invoke(owner, argument);
                if (!isMain && result != null && !(result instanceof Boolean)) System.out.println("\f".concat(toJson(result)));
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
            return;
        }
        throw new NoSuchMethodException(args[1]);
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(instantiate(outer));
    }

    private static String toJson(Object value) {
        if (value instanceof Object[]) return toJson(Arrays.asList((Object[]) value));
        if (value instanceof int[]) return Arrays.toString((int[]) value);
        if (value instanceof char[]) return toJson(new String((char[]) value));
        if (value instanceof String) return "\"".concat((String) value).concat("\"");
        if (!(value instanceof Iterable<?>)) return String.valueOf(value);
        StringJoiner text = new StringJoiner(",", "[", "]");
        for (Object part : (Iterable<?>) value) text.add(toJson(part));
        return text.toString();
    }
}


// Follows a Solution class that has no main. METHOD is replaced by the name of its method.
class NQueensDriver {
    public static void main(String[] args) {
        System.out.println(json(new Solution().METHOD(Integer.parseInt(args[0]))));
    }

    static String json(Object value) {
        if (value instanceof Object[]) {
            return json(java.util.Arrays.asList((Object[]) value));
        } else if (!(value instanceof Iterable<?>)) {
            return value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
        }
        java.util.StringJoiner text = new java.util.StringJoiner(",", "[", "]");
        for (Object part : (Iterable<?>) value) {
            text.add(json(part));
        }
        return text.toString();
    }
}

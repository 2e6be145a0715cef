import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Converts between the judge's bytes (see src/value/wire.rs) and the types a method declares. */
final class Wire {
    static final class WrongType extends Exception {
        private static final long serialVersionUID = 1;

        WrongType(String message) {
            super(message);
        }
    }

    private static final Map<String, String> NAMES =
            Map.of(
                    "i", "an int", "l", "a long", "f", "a double", "b", "a boolean", "c", "a char", "s", "a string",
                    "t", "a TreeNode", "n", "a ListNode");

    private Wire() {}

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(inner(type)), 0).getClass();
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** What an array, collection or Optional holds. */
    private static Type inner(Type type) {
        if (type instanceof ParameterizedType) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    private static boolean isLong(Class<?> type) {
        return type == long.class || type == Long.class;
    }

    private static boolean isFloat(Class<?> type) {
        return type == float.class || type == Float.class;
    }

    /** Whether a parameter or result of this type can stand for the one that the problem declares. */
    static boolean fits(String code, Type type, boolean isParameter) {
        Class<?> raw = raw(type);
        boolean isInt = raw == int.class || raw == Integer.class;
        if (raw == Object.class) {
            return !(isParameter && (code.endsWith("t") || code.endsWith("n")));
        }
        switch (code.charAt(0)) {
            case '?':
                Type present = raw == Optional.class ? inner(type) : type;
                return !raw.isPrimitive() && fits(code.substring(1), present, isParameter);
            case '[':
                boolean isCollection =
                        isParameter
                                ? raw.isAssignableFrom(ArrayList.class)
                                : Collection.class.isAssignableFrom(raw);
                return (raw.isArray() || isCollection) && fits(code.substring(1), inner(type), isParameter);
            case 't':
            case 'n':
                return Nodes.fields(raw, code.charAt(0)) != null;
            case '(':
                return !raw.isPrimitive();
            case 'i':
                return isInt || isLong(raw);
            case 'l':
                return isLong(raw) || isInt && !isParameter;
            case 'f':
                boolean isReal = raw == double.class || raw == Double.class || isFloat(raw);
                return isReal || !isParameter && (isInt || isLong(raw));
            case 'b':
                return raw == boolean.class || raw == Boolean.class;
            case 'c':
                return raw == char.class || raw == Character.class;
            default:
                return raw == String.class;
        }
    }

    static Object read(ByteBuffer input, String code, Type type) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        switch (code.charAt(0)) {
            case '?':
                boolean wraps = raw == Optional.class;
                Object value = input.get() == 0 ? null : read(input, code.substring(1), wraps ? inner(type) : type);
                return wraps ? Optional.ofNullable(value) : value;
            case '[':
                return readList(input, code.substring(1), type);
            case 't':
                return Nodes.readTree(input, raw);
            case 'n':
                return Nodes.readList(input, raw);
            case 'f':
                double real = input.getDouble();
                return isFloat(raw) ? (Object) (float) real : (Object) real;
            case 'i':
                int number = input.getInt();
                return isLong(raw) ? (Object) (long) number : (Object) number;
            case 'l':
                return input.getLong();
            case 'b':
                return input.get() != 0;
            case 'c':
                return (char) input.getInt();
            default:
                byte[] text = new byte[input.getInt()];
                input.get(text);
                return new String(text, StandardCharsets.UTF_8);
        }
    }

    private static Object readList(ByteBuffer input, String itemCode, Type type)
            throws ReflectiveOperationException {
        int length = input.getInt();
        if (type == int[].class) {
            int[] numbers = new int[length];
            input.asIntBuffer().get(numbers);
            input.position(input.position() + 4 * length);
            return numbers;
        }
        List<Object> items = new ArrayList<>(length);
        while (items.size() < length) {
            items.add(read(input, itemCode, inner(type)));
        }
        if (!raw(type).isArray()) {
            return items;
        }
        Object array = Array.newInstance(raw(inner(type)), length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, items.get(i));
        }
        return array;
    }

    static void write(Object value, String code, ByteArrayOutputStream bytes, String verb)
            throws ReflectiveOperationException, WrongType {
        char kind = code.charAt(0);
        if (kind == '?') {
            Object present = value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
            // A checker's empty string means that the answer is right.
            boolean isPresent = present != null && !(code.charAt(1) == '(' && present.equals(""));
            bytes.write(isPresent ? 1 : 0);
            if (isPresent) {
                write(present, code.substring(1), bytes, verb);
            }
        } else if (kind == '(') {
            writeTuple(value, fieldCodes(code), bytes, verb);
        } else if (kind == 't' && (value == null || Nodes.fields(value.getClass(), kind) != null)) {
            Nodes.writeTree(value, bytes);
        } else if (kind == 'n' && (value == null || Nodes.fields(value.getClass(), kind) != null)) {
            write(Nodes.listValues(value), "[i", bytes, verb);
        } else if (kind == 'f' && value instanceof Number) {
            writeNumber(Double.doubleToLongBits(((Number) value).doubleValue()), 8, bytes);
        } else if (kind == '[' && isList(value)) {
            Object array = asArray(value);
            String itemCode = code.substring(1);
            writeNumber(Array.getLength(array), 4, bytes);
            for (int i = 0; i < Array.getLength(array); i++) {
                write(Array.get(array, i), itemCode, bytes, "holds");
            }
        } else if ((kind == 'i' || kind == 'l') && (value instanceof Integer || value instanceof Long)) {
            long number = ((Number) value).longValue();
            if (kind == 'i' && number != (int) number) {
                throw new WrongType("the answer " + verb + " a number that does not fit 32 bits");
            }
            writeNumber(number, kind == 'i' ? 4 : 8, bytes);
        } else if (kind == 'b' && value instanceof Boolean) {
            bytes.write((Boolean) value ? 1 : 0);
        } else if (kind == 'c' && value instanceof Character && !Character.isSurrogate((Character) value)) {
            writeNumber((Character) value, 4, bytes);
        } else if (kind == 's' && value instanceof String) {
            byte[] text = ((String) value).getBytes(StandardCharsets.UTF_8);
            writeNumber(text.length, 4, bytes);
            bytes.writeBytes(text);
        } else {
            throw wrongType(value, verb, NAMES.getOrDefault(code, "a list"));
        }
    }

    private static WrongType wrongType(Object value, String verb, String wanted) {
        String found = value == null ? "null" : "of type " + value.getClass().getSimpleName();
        String subject = verb.equals("is") || value == null ? verb : "holds a value";
        return new WrongType("the answer " + subject + " " + found + " where " + wanted + " is expected");
    }

    private static boolean isList(Object value) {
        return value instanceof Collection || value != null && value.getClass().isArray();
    }

    private static Object asArray(Object list) {
        return list instanceof Collection ? ((Collection<?>) list).toArray() : list;
    }

    /** The codes inside a tuple's parentheses. */
    private static List<String> fieldCodes(String code) {
        List<String> codes = new ArrayList<>();
        for (int start = 1, end = 1, depth = 0; end < code.length() - 1; ) {
            char letter = code.charAt(end++);
            depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
            if (depth == 0 && letter != '[' && letter != '?') {
                codes.add(code.substring(start, end));
                start = end;
            }
        }
        return codes;
    }

    /** A tuple is an array or a list. A checker may return just a string. */
    private static void writeTuple(Object value, List<String> codes, ByteArrayOutputStream bytes, String verb)
            throws ReflectiveOperationException, WrongType {
        boolean isSentence = codes.get(0).equals("s") && codes.get(codes.size() - 1).startsWith("[(");
        Object fields = asArray(isSentence && value instanceof String ? List.of(value, List.of()) : value);
        if (!isList(fields) || Array.getLength(fields) != codes.size()) {
            throw wrongType(value, verb, isSentence ? "a string" : "an array of " + codes.size());
        }
        for (int i = 0; i < codes.size(); i++) {
            write(Array.get(fields, i), codes.get(i), bytes, "holds");
        }
    }

    static void writeNumber(long number, int size, ByteArrayOutputStream bytes) {
        for (int i = 0; i < size; i++) {
            bytes.write((int) (number >> 8 * i));
        }
    }
}

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Writes a traced solution's values in the form that src/trace/datum.rs reads, without running any
 * of its code.
 */
final class KataProbe {
    /** In the order of the same list in src/trace/recording.rs. */
    enum Ending { SUCCESS, FAILURE, ZERO, NOTHING, UNKNOWN, RAISED }

    private static final int MAX_TEXT_BYTES = 4_000;
    private static final int MAX_ITEMS = 500;
    private static final int MAX_NESTING = 6;
    private static final int MAX_VARIABLES = 24;
    private static final Map<Object, Integer> IDENTITIES = new IdentityHashMap<>();

    private final List<String> names = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    static Ending ending(Object result) {
        if (result == null || result instanceof Boolean) {
            return Boolean.TRUE.equals(result) ? Ending.SUCCESS : Ending.FAILURE;
        }
        if (result instanceof Number && !isOwn(result)) {
            double number = ((Number) result).doubleValue();
            boolean isGreatest = number == Integer.MAX_VALUE || number >= Long.MAX_VALUE;
            return number == 0 ? Ending.ZERO : number == -1 || isGreatest ? Ending.FAILURE : Ending.SUCCESS;
        }
        Collection<?> items = items(result);
        return items == null ? Ending.UNKNOWN : items.isEmpty() ? Ending.FAILURE : Ending.SUCCESS;
    }

    static boolean canChange(Object value) {
        return value instanceof StringBuilder || items(value) != null || isOwn(value)
                || value != null && value.getClass().getName().contains("Atomic");
    }

    /** An object of the solution's own class stands for its fields. A result has no name. */
    void add(String name, Object value) {
        if (name.isEmpty() || !isOwn(value) || nodeValue(value) != null) {
            addWhole(name, value);
            return;
        }
        for (Field field : value.getClass().getDeclaredFields()) {
            if (!field.isSynthetic() && !Modifier.isStatic(field.getModifiers())) {
                addWhole(name + "." + field.getName(), read(field, value));
            }
        }
    }

    private void addWhole(String name, Object value) {
        if (names.size() < MAX_VARIABLES) {
            names.add(name);
            values.add(value);
        }
    }

    /** Names and values, each after a tab, and then any `same` lines. */
    String text() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            text.append('\t').append(names.get(i)).append('\t').append(bounded(values.get(i)));
        }
        for (int i = 0; i < names.size(); i++) {
            text.append(names.get(i).isEmpty() ? "" : alias(names.get(i), items(values.get(i))));
        }
        return text.toString();
    }

    /** For a list that holds another variable's list, or one list twice. */
    private String alias(String holder, Collection<?> items) {
        if (items == null || items.isEmpty() || items.size() > MAX_ITEMS) {
            return "";
        }
        Object[] held = items.toArray();
        for (int i = 0; i <= names.size() && items(held[0]) != null; i++) {
            String name = i < names.size() ? names.get(i) : "";
            Object list = i < names.size() ? values.get(i) : held[0];
            int first = 0;
            int count = 0;
            for (int at = held.length - 1; at >= 0; at--) {
                if (list != null && held[at] == list) {
                    first = at;
                    count++;
                }
            }
            if (count > (name.isEmpty() ? 1 : 0)) {
                return "\nsame\t" + holder + "\t" + name + "\t" + first + "\t" + count;
            }
        }
        return "";
    }

    private static boolean isOwn(Object value) {
        return value != null && !value.getClass().isArray() && !(value instanceof Enum)
                && value.getClass().getClassLoader() == KataProbe.class.getClassLoader();
    }

    private static Object read(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException refused) {
            return new Object();
        }
    }

    private static Object nodeValue(Object value) {
        if (List.of("TreeNode", "ListNode").contains(value.getClass().getSimpleName())) {
            for (Field field : value.getClass().getDeclaredFields()) {
                if (field.getName().equals("val") && field.getType().isPrimitive()) {
                    return read(field, value);
                }
            }
        }
        return null;
    }

    private static String writtenNode(Object node, Object number) {
        if (node.getClass().getSimpleName().equals("ListNode")) {
            return tagged("words", "ListNode(" + number + ")");
        }
        int[] children = new int[2];
        for (Field field : node.getClass().getDeclaredFields()) {
            int side = List.of("left", "right").indexOf(field.getName());
            if (side >= 0) {
                children[side] = identity(read(field, node));
            }
        }
        return "{\"node\":[" + number + "," + identity(node) + "," + children[0] + "," + children[1] + "]}";
    }

    private static int identity(Object node) {
        if (node != null) {
            IDENTITIES.putIfAbsent(node, IDENTITIES.size() + 1);
        }
        return IDENTITIES.getOrDefault(node, 0);
    }

    /** Null unless it is an array or one of the library's collections. */
    private static Collection<?> items(Object value) {
        if (value == null || isOwn(value)) {
            return null;
        } else if (value instanceof Map) {
            return ((Map<?, ?>) value).entrySet();
        } else if (value instanceof BitSet) {
            Set<Integer> bits = new TreeSet<>();
            ((BitSet) value).stream().limit(MAX_ITEMS + 1).forEach(bits::add);
            return bits;
        } else if (!value.getClass().isArray()) {
            return value instanceof Collection ? (Collection<?>) value : null;
        }
        return new AbstractList<Object>() {
            @Override
            public Object get(int index) {
                return Array.get(value, index);
            }

            @Override
            public int size() {
                return Array.getLength(value);
            }
        };
    }

    private static String bounded(Object value) {
        try {
            String text = written(value, 0);
            if (text != null) {
                return text;
            }
            Collection<?> items = items(value);
            int length = items == null ? ((CharSequence) value).length() : items.size();
            String last = items instanceof List ? written(((List<?>) items).get(length - 1), 1) : null;
            return "{\"cut\":[" + length + (last == null ? "" : "," + last) + "]}";
        } catch (RuntimeException unreadable) {
            // As with a sublist whose list has changed since.
            return tagged("words", "_");
        }
    }

    /** Null if it is too large. */
    private static String written(Object value, int nesting) {
        if (value == null || value instanceof Boolean || value instanceof AtomicBoolean) {
            return String.valueOf(value);
        } else if (isOwn(value)) {
            Object number = nodeValue(value);
            return number == null ? tagged("words", "_") : writtenNode(value, number);
        } else if (value instanceof Number) {
            String digits = value.toString();
            boolean isSmall = digits.length() < 19 && digits.equals("" + ((Number) value).longValue());
            return isSmall ? digits : tagged("number", digits);
        } else if (value instanceof Character) {
            return tagged("char", value.toString());
        } else if (value instanceof CharSequence) {
            return ((CharSequence) value).length() > MAX_TEXT_BYTES ? null : quoted(value.toString());
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return written(new Object[] {entry.getKey(), entry.getValue()}, nesting);
        }
        Collection<?> items = items(value);
        if (items == null) {
            return tagged("words", value instanceof Enum ? ((Enum<?>) value).name() : "_");
        }
        String list = nesting > MAX_NESTING ? null : listed(items, nesting);
        String tag = value instanceof Map ? "map" : items instanceof Set ? "set" : null;
        return list == null || tag == null ? list : "{\"" + tag + "\":" + list + "}";
    }

    private static String listed(Collection<?> items, int nesting) {
        if (items.size() > MAX_ITEMS) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        for (Object item : items) {
            String next = written(item, nesting + 1);
            // The size is estimated from the first item, so that a long list is given up early.
            int copies = text.length() == 0 ? items.size() : 1;
            if (next == null || text.length() + (next.length() + 1) * copies > MAX_TEXT_BYTES) {
                return null;
            }
            text.append(text.length() == 0 ? "" : ",").append(next);
        }
        return "[" + text + "]";
    }

    private static String tagged(String tag, String text) {
        return "{\"" + tag + "\":" + quoted(text) + "}";
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            boolean isPlain = letter >= ' ' && letter != '"' && letter != '\\';
            quoted.append(isPlain ? letter : "\\u" + Integer.toHexString(0x10000 + letter).substring(1));
        }
        return quoted.append('"').toString();
    }
}

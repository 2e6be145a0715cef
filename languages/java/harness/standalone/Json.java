import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Converts between JSON, in which a tree is a list in level order, and the judge's bytes (see src/value/wire.rs). */
final class Json {
    /** As in src/value/wire.rs. Without a limit, a cycle would be followed for ever. */
    private static final int MAX_NODES = 2_000_000;
    /** The characters that JSON writes after a backslash, and those that they stand for. */
    private static final String ESCAPES = "\"\\bfnrt", ESCAPED = "\"\\\b\f\n\r\t";

    private final String text;
    private int next;

    private Json(String text) {
        this.text = text;
    }

    /** `text` is an object with a value for each of the types. */
    static byte[] toWire(String text, String[] codes) {
        Json json = new Json(text);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        require(json.skip("{"));
        for (String code : codes) {
            json.string();
            json.value(code, bytes);
        }
        require(json.skip("}"));
        return bytes.toByteArray();
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }

    /** The types are known, so commas and colons count as spaces. */
    private boolean skip(String token) {
        while (" \t\r\n,:".indexOf(text.charAt(next)) >= 0) {
            next++;
        }
        boolean isNext = text.startsWith(token, next);
        next += isNext ? token.length() : 0;
        return isNext;
    }

    private String digits() {
        skip("");
        int start = next;
        while ("+-.eE".indexOf(text.charAt(next)) >= 0 || Character.isDigit(text.charAt(next))) {
            next++;
        }
        return text.substring(start, next);
    }

    private String string() {
        require(skip("\""));
        StringBuilder read = new StringBuilder();
        for (char character; (character = text.charAt(next++)) != '"'; read.append(character)) {
            if (character == '\\') {
                character = text.charAt(next++);
                if (character == 'u') {
                    character = (char) Integer.parseInt(text.substring(next, next += 4), 16);
                } else if (character != '/') {
                    character = ESCAPED.charAt(ESCAPES.indexOf(character));
                }
            }
        }
        return read.toString();
    }

    private void value(String code, ByteArrayOutputStream bytes) {
        switch (code.charAt(0)) {
            case '?':
                boolean isPresent = !skip("null");
                bytes.write(isPresent ? 1 : 0);
                if (isPresent) {
                    value(code.substring(1), bytes);
                }
                break;
            case 'b':
                boolean flag = skip("true");
                require(flag || skip("false"));
                bytes.write(flag ? 1 : 0);
                break;
            case 'i':
                Wire.writeNumber(Integer.parseInt(digits()), 4, bytes);
                break;
            case 'l':
                Wire.writeNumber(Long.parseLong(digits()), 8, bytes);
                break;
            case 'f':
                skip("");
                // JSON has no number for NaN or the infinities.
                String real = text.charAt(next) == '"' ? string() : digits();
                Wire.writeNumber(Double.doubleToLongBits(Double.parseDouble(real)), 8, bytes);
                break;
            case 'n':
                value("[i", bytes);
                break;
            case 'c':
                int[] characters = string().codePoints().toArray();
                require(characters.length == 1);
                Wire.writeNumber(characters[0], 4, bytes);
                break;
            case 's':
                byte[] encoded = string().getBytes(StandardCharsets.UTF_8);
                Wire.writeNumber(encoded.length, 4, bytes);
                bytes.writeBytes(encoded);
                break;
            case 't':
                tree(bytes);
                break;
            default:
                ByteArrayOutputStream items = new ByteArrayOutputStream();
                int count = 0;
                for (require(skip("[")); !skip("]"); count++) {
                    value(code.substring(1), items);
                }
                Wire.writeNumber(count, 4, bytes);
                bytes.writeBytes(items.toByteArray());
        }
    }

    /** Each node is its value and the positions of its children. */
    private void tree(ByteArrayOutputStream bytes) {
        List<int[]> nodes = new ArrayList<>();
        require(skip("["));
        for (int slot = -1; !skip("]"); slot++) {
            if (!skip("null")) {
                if (slot >= 0) {
                    nodes.get(slot / 2)[1 + slot % 2] = nodes.size();
                }
                nodes.add(new int[] {Integer.parseInt(digits()), -1, -1});
            }
        }
        Wire.writeNumber(nodes.size(), 4, bytes);
        for (int[] node : nodes) {
            for (int number : node) {
                Wire.writeNumber(number, 4, bytes);
            }
        }
    }

    static String fromWire(ByteBuffer bytes, String code) throws Wire.WrongType {
        switch (code.charAt(0)) {
            case '?':
                return bytes.get() == 0 ? "null" : fromWire(bytes, code.substring(1));
            case 'b':
                return String.valueOf(bytes.get() != 0);
            case 'i':
                return String.valueOf(bytes.getInt());
            case 'l':
                return String.valueOf(bytes.getLong());
            case 'f':
                double real = bytes.getDouble();
                return Double.isFinite(real) ? String.valueOf(real) : quoted(String.valueOf(real));
            case 'n':
                return fromWire(bytes, "[i");
            case 'c':
                return quoted(Character.toString(bytes.getInt()));
            case 's':
                byte[] encoded = new byte[bytes.getInt()];
                bytes.get(encoded);
                return quoted(new String(encoded, StandardCharsets.UTF_8));
            case 't':
                return levelOrder(bytes);
            default:
                StringJoiner items = new StringJoiner(",", "[", "]");
                for (int left = bytes.getInt(); left > 0; left--) {
                    items.add(fromWire(bytes, code.substring(1)));
                }
                return items.toString();
        }
    }

    private static String quoted(String text) {
        StringBuilder spelt = new StringBuilder("\"");
        for (char character : text.toCharArray()) {
            if (ESCAPED.indexOf(character) >= 0) {
                spelt.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(character)));
            } else {
                spelt.append(character < ' ' ? String.format("\\u%04x", (int) character) : character);
            }
        }
        return spelt + "\"";
    }

    private static String levelOrder(ByteBuffer bytes) throws Wire.WrongType {
        int[][] nodes = new int[bytes.getInt()][];
        for (int at = 0; at < nodes.length; at++) {
            nodes[at] = new int[] {bytes.getInt(), bytes.getInt(), bytes.getInt()};
        }
        List<Integer> queue = new ArrayList<>(List.of(nodes.length == 0 ? -1 : 0));
        int end = 0;
        for (int at = 0; at < queue.size(); at++) {
            if (at > 2 * MAX_NODES) {
                throw new Wire.WrongType("the answer is no tree: it has a cycle");
            }
            if (queue.get(at) >= 0) {
                queue.addAll(List.of(nodes[queue.get(at)][1], nodes[queue.get(at)][2]));
                end = at + 1;
            }
        }
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int position : queue.subList(0, end)) {
            items.add(position < 0 ? "null" : String.valueOf(nodes[position][0]));
        }
        return items.toString();
    }
}

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The learner's classes. A class loader of their own gives them fresh statics. */
final class Solution {
    /**
     * Within a batch, the classes are loaded afresh for each call, unless that takes longer or the
     * judge asks for their statics to be kept.
     */
    private static final long CHEAP_LOAD_NANOS = 5_000_000;

    /** The file cannot be called at all. The message holds the fields of the reply. */
    static final class CompileError extends Exception {
        private static final long serialVersionUID = 1;

        CompileError(List<String> fields) {
            super(String.join("\0", fields));
        }
    }

    /** The class that the judge adds to a file whose work it wants to bound. */
    private static final String METER = "KataMeter";

    /** The value of the IN_PLACE argument for a whole program. */
    private static final int WHOLE_PROGRAM = -2;

    private final Map<String, byte[]> classFiles = new TreeMap<>();
    private final String name;
    private final int inPlace;
    private final String answer;
    private final String[] params;
    private Method kept;
    private String meter;
    private Field stepsLeft;
    private Field exitCode;
    private int variant;
    private int steps;
    private boolean keepsStatics;
    private boolean isLoading;

    Solution(String[] arguments) throws IOException {
        readClasses(new File(arguments[0]), "");
        name = arguments[1].replace("_", "");
        inPlace = Integer.parseInt(arguments[2]);
        answer = arguments[3];
        params = Arrays.copyOfRange(arguments, 4, arguments.length);
    }

    /** `prefix` is the folder's package. Only the classes that the judge supplies are in one. */
    private void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                readClasses(file, prefix + file.getName() + ".");
            } else if (file.getName().endsWith(".class")) {
                String className = prefix + file.getName().replace(".class", "");
                // In a file of bare methods, the meter is nested in the class that is put round them.
                if (className.equals(METER) || className.endsWith("$" + METER)) {
                    meter = className;
                }
                // Not java.nio, which opens a socket as it starts.
                try (FileInputStream bytes = new FileInputStream(file)) {
                    classFiles.put(className, bytes.readAllBytes());
                }
            }
        }
    }

    void forget() {
        kept = null;
    }

    /** Reads the three numbers that come before an input. */
    void choose(ByteBuffer input) {
        variant = input.getInt();
        steps = input.getInt();
        keepsStatics = input.getInt() != 0;
    }

    byte[] call(ByteBuffer input) throws ReflectiveOperationException, CompileError, Wire.WrongType {
        Method method = kept == null ? load() : kept;
        startMeter(method.getDeclaringClass().getClassLoader());
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[params.length];
        for (int i = 0; i < params.length; i++) {
            arguments[i] = Wire.read(input, params[i], types[i]);
        }
        Object result = method.invoke(receiver(method), arguments);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Wire.write(inPlace < 0 ? result : arguments[inPlace], answer, bytes, "is");
        return bytes.toByteArray();
    }

    boolean isLoading() {
        return isLoading;
    }

    boolean isProgram() {
        return inPlace == WHOLE_PROGRAM;
    }

    /** The input is a string that holds each argument with a NUL after it. */
    void runProgram(ByteBuffer input) throws ReflectiveOperationException, CompileError, Wire.WrongType {
        String joined = (String) Wire.read(input, "s", String.class);
        Method main = load();
        List<Thread> earlier = new ArrayList<>(Thread.getAllStackTraces().keySet());
        Object[] arguments = {joined.isEmpty() ? new String[0] : joined.split("\0")};
        main.invoke(receiver(main), Arrays.copyOf(arguments, main.getParameterCount()));
        // As under `java`, a program lasts as long as the threads that it starts.
        for (boolean waited = true; waited; ) {
            waited = false;
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (!thread.isDaemon() && !earlier.contains(thread)) {
                    join(thread);
                    waited = true;
                }
            }
        }
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException byTheProgram) {
            // It is still listed, and so waited for again.
        }
    }

    /** Whether the latest call was of a variant. The batch then goes on even if that call failed. */
    boolean isVariant() {
        return variant != 0;
    }

    /** Whether the latest call was of an edited copy or had a budget of steps, and so gives no verdict. */
    boolean isMetered() {
        return variant != 0 || steps != 0;
    }

    /** What a metered copy passed to `System.exit`, or null if it has not called that. */
    Object exitCode() {
        try {
            return exitCode == null ? null : exitCode.get(null);
        } catch (IllegalAccessException impossible) {
            return null;
        }
    }

    boolean isOutOfSteps() {
        try {
            return stepsLeft != null && stepsLeft.getLong(null) < 0;
        } catch (IllegalAccessException impossible) {
            return false;
        }
    }

    private void startMeter(ClassLoader loader) throws ReflectiveOperationException {
        if (meter != null) {
            Field chosen = loader.loadClass(meter).getDeclaredField("variants");
            stepsLeft = loader.loadClass(meter).getDeclaredField("stepsLeft");
            exitCode = loader.loadClass(meter).getDeclaredField("exitCode");
            Field.setAccessible(new Field[] {chosen, stepsLeft, exitCode}, true);
            exitCode.set(null, null);
            boolean[] variants = new boolean[1024];
            for (int rest = variant; rest != 0; rest >>= 10) {
                variants[rest & 1023] = true;
            }
            chosen.set(null, variants);
            stepsLeft.setLong(null, steps == 0 ? Long.MAX_VALUE : steps);
        }
    }

    private static Object receiver(Method method) throws ReflectiveOperationException {
        if (Modifier.isStatic(method.getModifiers())) {
            return null;
        }
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private Method load() throws ReflectiveOperationException, CompileError {
        ClassLoader loader =
                new ClassLoader(ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String className) throws ClassNotFoundException {
                        byte[] bytes = classFiles.get(className);
                        if (bytes == null) {
                            throw new ClassNotFoundException(className);
                        }
                        return defineClass(className, bytes, 0, bytes.length);
                    }
                };
        Method method = find(loader);
        method.setAccessible(true);
        startMeter(loader);
        long start = System.nanoTime();
        isLoading = !isProgram();
        Class.forName(method.getDeclaringClass().getName(), true, loader);
        isLoading = false;
        // The judge puts variants in one batch only if they have no statics to share.
        if (keepsStatics || isVariant() || System.nanoTime() - start > CHEAP_LOAD_NANOS) {
            kept = method;
        }
        return method;
    }

    private Method find(ClassLoader loader) throws ClassNotFoundException, CompileError {
        List<String> classNames = new ArrayList<>(classFiles.keySet());
        String usualClass = isProgram() ? "Main" : "Solution";
        if (classNames.remove(usualClass)) {
            classNames.add(0, usualClass);
        }
        List<String> missing = new ArrayList<>(List.of("missing"));
        List<String> wrongSignature = null;
        for (String className : classNames) {
            for (Method method : loader.loadClass(className).getDeclaredMethods()) {
                if (!hasTheName(method)) {
                    missing.add(method.getName());
                } else if (fits(method)) {
                    return method;
                } else if (wrongSignature == null || method.getParameterCount() == params.length) {
                    String found = method.toGenericString().replaceAll("[\\w$]+\\.", "");
                    wrongSignature = List.of("signature", "0", String.valueOf(method.getParameterCount()), found);
                }
            }
        }
        throw new CompileError(wrongSignature == null ? missing : wrongSignature);
    }

    /** A function may be in camelCase or snake_case, but `java` runs only a method named `main`. */
    private boolean hasTheName(Method method) {
        String own = method.getName();
        return isProgram() ? own.equals(name) : own.replace("_", "").equalsIgnoreCase(name);
    }

    private boolean fits(Method method) {
        Type[] types = method.getGenericParameterTypes();
        if (isProgram()) {
            return types.length == 0 || types.length == 1 && types[0] == String[].class;
        }
        boolean fits = types.length == params.length && !Modifier.isAbstract(method.getModifiers());
        for (int i = 0; fits && i < params.length; i++) {
            fits = Wire.fits(params[i], types[i], true);
        }
        return fits && (inPlace >= 0 || Wire.fits(answer, method.getGenericReturnType(), false));
    }
}

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves the judge's requests (see src/process/worker.rs): Harness CLASSES NAME IN_PLACE ANSWER
 * PARAM...
 */
final class Harness {
    private static final String SOLUTION_FILE = "kata_solution.java";
    /** The judge puts a line of imports above the solution. */
    private static final int ADDED_LINES = 1;

    private static final int MAX_FRAMES = 50;

    private final Solution solution;
    private final OutputStream replies;
    /** False once a call may have left state in the JVM, such as a thread. The judge then starts a new JVM. */
    private volatile boolean clean = true;

    private Harness(String[] arguments) throws IOException {
        solution = new Solution(arguments);
        replies = new FileOutputStream("/dev/fd/5");
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Harness harness = new Harness(arguments);
        try (InputStream requests = new FileInputStream("/dev/fd/3")) {
            for (harness.done(); ; harness.done()) {
                ByteBuffer header = read(requests, 20);
                ByteBuffer inputs = read(requests, header.getInt(16));
                int threads = Thread.activeCount();
                Runnable serve = () -> harness.serve(inputs, header.getInt(12));
                Thread caller = new Thread(serve, "main");
                caller.start();
                caller.join();
                harness.clean &= Thread.activeCount() <= threads;
            }
        }
    }

    private static ByteBuffer read(InputStream requests, int length) throws IOException {
        byte[] bytes = new byte[length];
        if (requests.readNBytes(bytes, 0, length) < length) {
            Runtime.getRuntime().halt(0);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void done() {
        send('D', new byte[] {(byte) (clean ? 1 : 0)});
    }

    private void serve(ByteBuffer inputs, int count) {
        // Unbuffered, so that a time-out loses nothing, and proof against a solution's close().
        PrintStream prints =
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8) {
                    @Override
                    public void close() {}
                };
        if (!solution.isProgram()) {
            System.setOut(prints);
        }
        System.setErr(prints);
        solution.forget();
        for (int done = 0; done < count; done++) {
            int end = inputs.getInt() + inputs.position();
            if (!answer(inputs) && !solution.isVariant()) {
                return;
            }
            inputs.position(end);
        }
    }

    /** Says whether the call gave an answer. */
    private boolean answer(ByteBuffer input) {
        solution.choose(input);
        try {
            if (solution.isProgram()) {
                runProgram(input);
                return false;
            }
            send('A', solution.call(input));
            return true;
        } catch (Solution.CompileError error) {
            send('R', error.getMessage());
        } catch (Wire.WrongType wrong) {
            send('W', wrong.getMessage());
        } catch (Throwable thrown) {
            report(thrown);
        }
        return false;
    }

    /** A metered copy leaves the runtime running for the next, and any other program ends it. */
    private void runProgram(ByteBuffer input)
            throws ReflectiveOperationException, Solution.CompileError, Wire.WrongType {
        if (!solution.isMetered()) {
            solution.runProgram(input);
            System.out.flush();
            System.exit(0);
        }
        lendStreams();
        PrintStream output = System.out;
        try {
            solution.runProgram(input);
        } finally {
            output.flush();
            clean &= FileDescriptor.in.valid() && FileDescriptor.out.valid();
        }
        // One of its own threads may have exited, or run out of steps.
        if (solution.exitCode() == null && solution.isOutOfSteps()) {
            send('T', "");
        } else {
            send('X', solution.exitCode() == null ? "0" : solution.exitCode().toString());
        }
    }

    /** New standard streams with empty buffers, which a program's close() leaves open. */
    private static void lendStreams() {
        System.setIn(
                new BufferedInputStream(new FileInputStream(FileDescriptor.in)) {
                    @Override
                    public void close() {}
                });
        OutputStream bytes = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        System.setOut(
                new PrintStream(bytes, false, StandardCharsets.UTF_8) {
                    @Override
                    public void close() {
                        flush();
                    }
                });
    }

    private void report(Throwable thrown) {
        boolean isWrapper =
                thrown instanceof InvocationTargetException
                        || thrown instanceof ExceptionInInitializerError;
        if (solution.exitCode() != null) {
            send('X', solution.exitCode().toString());
        } else if (thrown instanceof ExceptionInInitializerError
                && thrown.getCause() != null
                && solution.isLoading()
                && !solution.isOutOfSteps()) {
            send('U', describe(thrown.getCause()));
        } else if (isWrapper && thrown.getCause() != null) {
            report(thrown.getCause());
        } else if (solution.isOutOfSteps()) {
            send('T', "");
        } else if (thrown instanceof StackOverflowError || thrown instanceof OutOfMemoryError) {
            // Either may have struck while one of Java's own classes was being set up. A variant gets
            // no verdict, so it is not worth a new runtime.
            if (!solution.isVariant()) {
                clean = false;
                solution.forget();
            }
            send(thrown instanceof StackOverflowError ? 'O' : 'M', describe(thrown));
        } else {
            send('C', describe(thrown));
        }
    }

    /** The message, and then the solution's own frames, innermost first. */
    private static String describe(Throwable thrown) {
        List<String> fields = new ArrayList<>();
        fields.add(thrown.toString().replace("java.lang.", "").replace('\0', ' '));
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (SOLUTION_FILE.equals(frame.getFileName()) && fields.size() <= MAX_FRAMES) {
                fields.add((frame.getLineNumber() - ADDED_LINES) + " " + frame.getMethodName());
            }
        }
        return String.join("\0", fields);
    }

    private void send(char tag, String text) {
        send(tag, text.getBytes(StandardCharsets.UTF_8));
    }

    private void send(char tag, byte[] payload) {
        ByteArrayOutputStream frame = new ByteArrayOutputStream(payload.length + 5);
        frame.write(tag);
        Wire.writeNumber(payload.length, 4, frame);
        frame.writeBytes(payload);
        try {
            frame.writeTo(replies);
        } catch (IOException judgeIsGone) {
            Runtime.getRuntime().halt(0);
        }
    }
}

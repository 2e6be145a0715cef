import com.sun.tools.javac.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * A javac that is started before there is a file to compile (see ../backend/warm.rs): WarmCompiler
 * FOLDER JAVAC_ARGUMENT...
 *
 * <p>It compiles FOLDER/Sample.java a few times, so that javac's classes are loaded and JIT-compiled.
 * When a byte arrives on standard input, it runs javac on the arguments once and exits as javac would.
 */
final class WarmCompiler {
    private static final int WARM_UP_ROUNDS = 4;

    private WarmCompiler() {}

    public static void main(String[] arguments) throws IOException {
        String folder = arguments[0];
        List<String> real = List.of(arguments).subList(1, arguments.length);
        List<String> sample = new ArrayList<>(real.subList(0, real.size() - 1));
        sample.replaceAll(word -> word.equals(".") ? folder : word);
        sample.add(folder + "/Sample.java");
        for (int round = 0; round < WARM_UP_ROUNDS && System.in.available() == 0; round++) {
            Main.compile(sample.toArray(new String[0]), new PrintWriter(Writer.nullWriter()));
        }
        if (System.in.read() < 0) {
            // kata has gone. javac itself uses the codes 0 to 4.
            Runtime.getRuntime().halt(5);
        }
        Runtime.getRuntime().halt(Main.compile(real.toArray(new String[0])));
    }
}

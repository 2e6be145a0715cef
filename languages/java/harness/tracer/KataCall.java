import java.util.ArrayList;
import java.util.List;

/** A call in progress, in a solution that has had the snippets of trace.toml added. */
final class KataCall {
    private static final String SOLUTION_FILE = "kata_solution.java";
    /** The judge puts a line of imports above the solution. */
    private static final int ADDED_LINES = 1;

    private static final int ROUNDS_WORTH_TELLING = 1024;
    private static final KataTally TALLY = new KataTally();
    private static final ThreadLocal<Calls> THREADS = ThreadLocal.withInitial(Calls::new);

    /** One thread's calls in progress. */
    private static final class Calls {
        final List<KataTally.Counted> helpers = new ArrayList<>();
        KataCall innermostDrawn;
        boolean atLeaf;
        boolean isRecorder;
    }

    final boolean isRecorded;
    private final Calls calls = THREADS.get();
    private final KataCall caller = calls.innermostDrawn;
    private final KataTally.Counted function;
    private final long callsBefore;
    /** The depth among the calls that the trace draws, or 0 for a helper function. */
    private final int depth;

    private KataProbe.Ending ending;
    private int line;
    private Object result;
    private boolean hasResult;
    /** Names and values in turn. */
    private Object[] own = {};

    private KataCall(int number, String key, boolean seesResults) {
        function = TALLY.count(number, key);
        callsBefore = TALLY.calls;
        ending = seesResults ? KataProbe.Ending.NOTHING : KataProbe.Ending.UNKNOWN;
        if (!function.isDrawn) {
            depth = 0;
            isRecorded = false;
            int first = calls.helpers.indexOf(function);
            if (first >= 0) {
                TALLY.startAgain(calls.helpers.subList(first, calls.helpers.size()));
            }
            calls.helpers.add(function);
            return;
        }
        depth = caller == null ? 1 : caller.depth + 1;
        if (depth == 1) {
            calls.isRecorder = TALLY.hasRecorder.compareAndSet(false, true);
        }
        isRecorded = TALLY.descend(depth) && calls.isRecorder;
        calls.innermostDrawn = this;
        calls.atLeaf = true;
    }

    /** `number` and `key` both identify the function. */
    static KataCall enter(int number, String key, boolean seesResults) {
        return new KataCall(number, key, seesResults);
    }

    static void round(int line, long rounds) {
        if (rounds % ROUNDS_WORTH_TELLING == 0) {
            TALLY.tellRounds(line, rounds);
        }
    }

    static boolean kataTest(int line, boolean value) {
        return TALLY.tellTest(line, value);
    }

    static void kataRound(int line) {
        TALLY.tellRound(line);
    }

    void begin(Object[] parameters, Object[] outer) {
        own = parameters;
        for (int i = 0; i < own.length; i += 2) {
            if (caller != null && KataProbe.canChange(own[i + 1]) && caller.holds(own[i + 1])) {
                own[i] = "&" + own[i];
            }
        }
        String place = depth + "\t" + TALLY.drawnCalls + "\t" + callingLine();
        TALLY.send("in\t" + function.key + "\t" + place + view(outer, false));
    }

    void returning(int returnLine) {
        line = returnLine;
    }

    <T> T returning(int returnLine, T value) {
        line = returnLine;
        result = value;
        hasResult = true;
        return value;
    }

    void raise() {
        ending = KataProbe.Ending.RAISED;
    }

    void end(Object[] outer) {
        if (depth == 0) {
            calls.helpers.remove(calls.helpers.size() - 1);
        } else {
            calls.innermostDrawn = caller;
            leave(outer);
        }
        boolean isOutermost = calls.innermostDrawn == null && calls.helpers.isEmpty();
        if (isOutermost && (TALLY.calls > callsBefore || function.calls == 1)) {
            TALLY.report();
        }
    }

    private void leave(Object[] outer) {
        boolean hasRaised = ending == KataProbe.Ending.RAISED;
        if (hasResult && !hasRaised && (calls.atLeaf || isRecorded)) {
            ending = KataProbe.ending(result);
        }
        if (calls.atLeaf) {
            TALLY.countLeaf(ending);
            calls.atLeaf = false;
        }
        if (isRecorded) {
            String view = outer != null && !hasRaised && TALLY.hasRoom() ? view(outer, true) : "";
            TALLY.send("out\t" + depth + "\t" + TALLY.drawnCalls + "\t" + ending.ordinal() + "\t" + line + view);
        }
        if (depth == 1 && calls.isRecorder) {
            TALLY.hasRecorder.set(false);
        }
    }

    private boolean holds(Object value) {
        for (int i = 1; i < own.length; i += 2) {
            if (own[i] == value) {
                return true;
            }
        }
        return false;
    }

    private String view(Object[] outer, boolean isLeaving) {
        KataProbe probe = new KataProbe();
        if (hasResult) {
            probe.add("", result);
        }
        for (int i = 0; i < own.length; i += 2) {
            if (!isLeaving || KataProbe.canChange(own[i + 1])) {
                probe.add((String) own[i], own[i + 1]);
            }
        }
        for (int i = 0; i < outer.length; i += 2) {
            probe.add((String) outer[i], outer[i + 1]);
        }
        return probe.text();
    }

    /** The first of the solution's frames is the call that is beginning, and the second its caller. */
    private static int callingLine() {
        return StackWalker.getInstance().walk(frames -> frames
                .filter(frame -> SOLUTION_FILE.equals(frame.getFileName()))
                .skip(1)
                .findFirst()
                .map(frame -> Math.max(0, frame.getLineNumber() - ADDED_LINES))
                .orElse(0));
    }
}

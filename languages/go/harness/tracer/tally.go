// Package tracer counts and records the calls of a solution that has had the snippets of trace.toml
// added. The lines that it sends, and the reasons for its limits, are in src/trace/read.rs.
package tracer

import (
	"os"
	"strconv"
	"strings"
	"sync"

	"kata/harness"
)

const (
	firstCalls          = 5000
	shallowDepth        = 6
	callsAtShallowDepth = 100
	callsAtAnyDepth     = 8
	maxDepth            = 1000
	bytesForFirstCalls  = 10 << 20
	bytesForShares      = 12 << 20
	maxBytes            = 16 << 20
	roundsWorthTelling  = 1024
	traceTag            = 'V'
)

// function is one of the solution's.
type function struct {
	key     string
	isDrawn bool
	calls   int
}

// tally holds the counts of the run. A solution may call the tracer from several goroutines.
var tally struct {
	sync.Mutex
	functions []*function
	// The calls in progress, of the functions that recurse and of the others.
	drawn, helpers []*Call

	calls, drawnCalls, nextReport, greatestDepth, bytes int

	byDepth [maxDepth]int
	leaves  [raised + 1]int
	atLeaf  bool

	// The numbers of the latest call and its callers, and copies of those for the `paths` line.
	latest, firstSuccess, deepest []int
}

var (
	settings   = " " + os.Getenv("KATA_TRACE") + " "
	countsOnly = isSet("counts-only")
	kept       = keptCalls()
	roundsTold = map[int]int{}
)

// keptCalls gives the numbers of the calls that the settings ask for, in the order that those are made.
func keptCalls() (numbers []int) {
	for _, part := range strings.Split(settings, " keep=")[1:] {
		number, _ := strconv.Atoi(strings.Fields(part)[0])
		numbers = append(numbers, number)
	}
	return numbers
}

func isSet(word string) bool {
	return strings.Contains(settings, " "+word+" ")
}

func send(line string) {
	tally.bytes += len(line)
	harness.Send(traceTag, []byte(line+"\n"))
}

func joined(separator string, numbers ...int) string {
	texts := make([]string, len(numbers))
	for position, number := range numbers {
		texts[position] = strconv.Itoa(number)
	}
	return strings.Join(texts, separator)
}

// count counts a call of the function that number and key both stand for.
func count(number int, key string) *function {
	for len(tally.functions) <= number {
		tally.functions = append(tally.functions, nil)
	}
	if tally.functions[number] == nil {
		tally.functions[number] = &function{key: key, isDrawn: isSet(key)}
	}
	tally.functions[number].calls++
	if tally.calls++; tally.calls >= tally.nextReport {
		report()
	}
	return tally.functions[number]
}

// descend counts a drawn call, and says whether there is room to record it.
func descend(depth int) bool {
	tally.atLeaf = true
	tally.drawnCalls++
	isKept := len(kept) > 0 && kept[0] == tally.drawnCalls
	if isKept {
		kept = kept[1:]
	}
	if depth < maxDepth && depth <= len(tally.latest)+1 {
		tally.latest = append(tally.latest[:depth-1], tally.drawnCalls)
	}
	if depth > len(tally.deepest) && depth < maxDepth {
		tally.deepest = append(tally.deepest[:0], tally.latest...)
	}
	if depth > tally.greatestDepth {
		tally.greatestDepth = depth
	}
	if depth >= maxDepth {
		tally.byDepth[maxDepth-1]++
		return false
	}
	tally.byDepth[depth-1]++
	share := callsAtAnyDepth
	if depth <= shallowDepth {
		share = callsAtShallowDepth
	}
	isEarly := tally.drawnCalls <= firstCalls && tally.bytes < bytesForFirstCalls
	isWanted := isKept || tally.byDepth[depth-1] <= share && tally.bytes < bytesForShares
	return !countsOnly && (isEarly || isWanted && tally.bytes < maxBytes)
}

func report() {
	tally.nextReport = tally.calls + tally.calls/16
	byDepth := tally.byDepth[:]
	if tally.greatestDepth < maxDepth {
		byDepth = byDepth[:tally.greatestDepth]
	}
	fields := []string{"counts", strconv.Itoa(tally.greatestDepth), joined(" ", tally.leaves[:]...), joined(" ", byDepth...)}
	for _, function := range tally.functions {
		if function != nil {
			fields = append(fields, function.key, strconv.Itoa(function.calls))
		}
	}
	send(strings.Join(fields, "\t"))
	send("paths\t" + joined(" ", tally.firstSuccess...) + "\t" + joined(" ", tally.deepest...) + "\t" + joined(" ", tally.latest...))
}

// Round counts one round of the loop on this line.
func Round(line int, rounds *int) {
	if *rounds++; *rounds%roundsWorthTelling == 0 {
		tellRounds(line, *rounds)
	}
}

// The most conditions and loop iterations that one run reports.
const maxBranches = 20000

var branches int

// KataTest reports the condition on this line, and returns the value that the branch should use.
func KataTest(line int, value bool) bool {
	tally.Lock()
	defer tally.Unlock()
	if branches++; branches > maxBranches {
		return value
	}
	if value != isSet("flip="+joined("", branches)) {
		send("test\t" + joined("\t", line, 1))
		return true
	}
	send("test\t" + joined("\t", line, 0))
	return false
}

// KataRound reports the start of an iteration of the loop on this line.
func KataRound(line int) {
	tally.Lock()
	defer tally.Unlock()
	if branches++; branches <= maxBranches {
		send("round\t" + joined("", line))
	}
}

func tellRounds(line, rounds int) {
	tally.Lock()
	defer tally.Unlock()
	if 8*rounds >= 9*roundsTold[line] {
		roundsTold[line] = rounds
		send("loop\t" + joined("\t", line, rounds))
	}
}

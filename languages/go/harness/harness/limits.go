package harness

import (
	"sync/atomic"
	"syscall"
	"time"
)

// Variants says which edits this call has switched on, in a build that holds many.
var Variants [1024]bool

// stepsLeft is negative where there is no limit.
var stepsLeft = -1

// Step is called at the start of each block in a copy that counts its steps.
func Step() {
	if stepsLeft == 0 {
		finish(timeUpTag)
	}
	stepsLeft--
}

// beginCall reads the three numbers before the arguments. src/program/call.rs explains them.
func beginCall(bytes []byte) *decoder {
	input := &decoder{bytes}
	Variants = [len(Variants)]bool{}
	for chosen := input.length(); chosen != 0; chosen >>= 10 {
		Variants[chosen&1023] = true
	}
	stepsLeft = input.length()
	input.length()
	if stepsLeft == 0 {
		stepsLeft = -1
	}
	return input
}

const (
	clockInterval = 20 * time.Millisecond
	// A process that has used less than this in an interval is waiting.
	leastProgress = 500 * time.Microsecond
)

// callStart is the CPU time at which the call in progress began.
var callStart atomic.Int64

func cpuTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func restartClock() {
	callStart.Store(int64(cpuTime()))
}

// startClock ends a call that passes its limit. The runtime keeps the signals of the system's timers
// to itself, so this polls. It gives up once the process waits, since the runtime reports a deadlock
// only while no timer is set. The judge then still stops the call, a little later.
func startClock(limit time.Duration) {
	restartClock()
	var previous time.Duration
	var poll func()
	poll = func() {
		now := cpuTime()
		if now-time.Duration(callStart.Load()) > limit {
			finish(timeUpTag)
		}
		if now-previous >= leastProgress {
			previous = now
			time.AfterFunc(clockInterval, poll)
		}
	}
	time.AfterFunc(clockInterval, poll)
}

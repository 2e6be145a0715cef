//! Notices when a running solution exceeds a limit, without blaming it for a busy machine.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::platform;

/// Threads are limited because each uses up a process id, and the whole machine shares those.
pub const MAX_THREADS: usize = 1_024;
pub const INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between samples means that `kata` itself was suspended or starved.
const LONGEST_INTERVAL: Duration = Duration::from_millis(100);
/// The solution's process has its own CPU timer. The watchdog waits this much longer, so that the timer fires first.
const TIMER_SLACK: Duration = Duration::from_millis(250);
/// If a call takes 60 times its time limit in wall-clock time without using up its CPU time, the machine is too busy to
/// judge it.
const STARVED_AFTER: u32 = 60;
/// Even on a busy machine, a process that is ready to run gets some CPU time within this long.
const LONGEST_WAIT_FOR_A_CORE: Duration = Duration::from_millis(400);

/// The limits on one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exceeded {
    Cpu,
    /// It slept or waited for as long as its CPU limit.
    Idle,
    Memory,
    Threads,
    Prints,
    Replies,
    /// A whole program printed more than this many MiB.
    Output(u32),
}

pub struct Sample {
    pub cpu: Duration,
    pub peak_kib: u64,
    pub threads: usize,
    /// Whether some thread is running or ready to run. None on systems that do not report this.
    pub busy: Option<bool>,
}

pub struct Watchdog {
    limits: Limits,
    slack: Duration,
    last_sample: Instant,
    calls_done: usize,
    pub total_idle: Duration,
    /// The CPU time at the last sample, and how long it has stayed at that value.
    last_cpu: Duration,
    stalled: Duration,
    /// These three restart with each call of a batch.
    cpu_before: Duration,
    idle: Duration,
    wall: Duration,
}

impl Watchdog {
    /// `cpu_before` is the CPU time that the process had used before the request. `is_exact` turns off [`TIMER_SLACK`].
    pub fn new(limits: Limits, cpu_before: Duration, is_exact: bool) -> Watchdog {
        Watchdog {
            limits,
            slack: if is_exact { Duration::ZERO } else { TIMER_SLACK },
            last_sample: Instant::now(),
            calls_done: 0,
            total_idle: Duration::ZERO,
            last_cpu: cpu_before,
            stalled: Duration::ZERO,
            cpu_before,
            idle: Duration::ZERO,
            wall: Duration::ZERO,
        }
    }

    /// Cheap to call often: it samples the process once in each [`INTERVAL`].
    pub fn poll(&mut self, pid: Option<u32>, calls_done: usize) -> Result<Option<Exceeded>> {
        let elapsed = self.last_sample.elapsed().min(LONGEST_INTERVAL);
        if elapsed < INTERVAL {
            return Ok(None);
        }
        self.last_sample = Instant::now();
        let sample = pid.and_then(platform::sample);
        if calls_done > self.calls_done {
            self.calls_done = calls_done;
            self.cpu_before = sample.as_ref().map_or(self.cpu_before, |sample| sample.cpu);
            (self.idle, self.wall) = (Duration::ZERO, Duration::ZERO);
        }
        self.wall += elapsed;
        ensure!(
            self.wall < self.limits.cpu.max(Duration::from_secs(1)) * STARVED_AFTER,
            "this machine is too busy to time a solution fairly; try again with less running"
        );
        let idle = match (&sample, pid) {
            (Some(sample), _) => self.idle_part(elapsed, sample),
            // Without a sample we cannot tell whether the process is working or asleep, so only a fifth of the time
            // counts as idle.
            (None, Some(_)) => elapsed / 5,
            (None, None) => Duration::ZERO,
        };
        self.idle += idle;
        self.total_idle += idle;
        Ok(match sample {
            Some(sample) if sample.threads > MAX_THREADS => Some(Exceeded::Threads),
            Some(sample) if sample.peak_kib > self.limits.memory_kib => Some(Exceeded::Memory),
            Some(sample) if sample.cpu > self.cpu_before + self.limits.cpu + self.slack => {
                Some(Exceeded::Cpu)
            }
            _ => (self.idle > self.limits.cpu).then_some(Exceeded::Idle),
        })
    }

    /// How much of the time since the last sample the process has slept or waited.
    fn idle_part(&mut self, elapsed: Duration, sample: &Sample) -> Duration {
        let has_advanced = std::mem::replace(&mut self.last_cpu, sample.cpu) != sample.cpu;
        self.stalled = if has_advanced { Duration::ZERO } else { self.stalled + elapsed };
        let is_busy = sample.busy.unwrap_or(self.stalled < LONGEST_WAIT_FOR_A_CORE);
        if is_busy { Duration::ZERO } else { elapsed }
    }
}

/* Stands between the judge and a solution. The protocol is described in src/process/worker.rs.
 *
 *   host [PRELOAD] LIBRARY SYMBOL   runs a solution that was built as a shared library
 *   host --exec COMMAND...          starts an executable afresh for each request
 *   host --guard COMMAND...         watches over a runtime that cannot fork, and serves requests itself
 *   kata_serve(call)                with this file built as a library: serves an interpreter that can
 *
 * Except under --guard, each request is served by a forked child, and only that child loads the
 * solution. So every request starts with fresh globals, and no code of the solution ever runs in
 * the process that measures it.
 *
 * This is C because it is nearly all system calls, whose constants differ between systems and
 * reach a crate-less Rust program only by being copied.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, STATUS = 4, REPLIES = 5, FILTER = 6, RULESET = 7 };

#if defined(__linux__) && !defined(KATA_PLAIN_UNIX)
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
enum { RSS_UNITS_PER_KIB = 1, POLL_MS = -1 };

static void adopt_orphans(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

/* Killing a process hands its children to us, so this goes on until none is left. */
static void kill_orphans(void) {
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        char path[64];
        snprintf(path, sizeof path, "/proc/self/task/%d/children", (int)getpid());
        FILE *children = fopen(path, "r");
        if (!children) return;
        for (int pid; fscanf(children, "%d", &pid) == 1;) {
            kill(pid, SIGKILL);
            waitpid(pid, NULL, 0);
        }
        fclose(children);
    }
}

static _Noreturn void quit(void) { _exit(0); }

static void die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

/* The same on every architecture, and older headers lack it. */
enum { LANDLOCK_RESTRICT_SELF = 446 };
/* In the filter, this stands for the id of the process that it is put on. */
enum { OWN_PID = 0x7ffffff0 };
static struct sock_filter filter[BPF_MAXINSNS];
static unsigned short filter_length;

static bool read_filter(void) {
    filter_length = 0;
    if (read(FILTER, &filter_length, sizeof filter_length) < 0) return false;
    ssize_t bytes = filter_length * (ssize_t)sizeof *filter;
    return filter_length <= BPF_MAXINSNS && read(FILTER, filter, (size_t)bytes) == bytes;
}

static bool put_filter_on(void) {
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){filter_length, filter}) == 0;
}

/* Installs the first filter, which every child inherits, and reads the second for each child to install. */
static bool confine_host(void) {
    if (!read_filter()) return false;
    if (filter_length == 0) return true;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && put_filter_on() && read_filter() &&
           filter_length > 0;
}

/* Only the child is under Landlock, which also keeps it from reaching into the host through /proc. */
static bool confine(void) {
    if (filter_length == 0) return true;
    for (unsigned short i = 0; i < filter_length; i++)
        if (filter[i].k == OWN_PID) filter[i].k = (uint32_t)getpid();
    return syscall(LANDLOCK_RESTRICT_SELF, RULESET, 0) == 0 && close(RULESET) == 0 && put_filter_on();
}
#else
#ifdef __APPLE__
enum { RSS_UNITS_PER_KIB = 1024 };
#else
enum { RSS_UNITS_PER_KIB = 1 };
#endif
/* On macOS, poll can miss the closing of a pipe that has been written to during the same call. */
enum { POLL_MS = 100 };
/* Here a solution's children end only with the host's process group. */
static void adopt_orphans(void) {}
static void kill_orphans(void) {}
/* The judge may have been killed, so the host ends its own group. */
static _Noreturn void quit(void) {
    if (getpgrp() == getpid()) kill(0, SIGKILL);
    _exit(0);
}
static void die_with_parent(void) {}
static bool confine_host(void) { return true; }
static bool confine(void) { return true; }
#endif

enum { STARTED = 'S', ENDED = 'E', HOST_FAILED = 'H', STACK_OVERFLOW = 'O', TIME_UP = 'T', BACKTRACE = 'B' };

struct request {
    uint32_t cpu_ms, stack_kib, data_mib, count, bytes;
    uint8_t *inputs;
};

typedef void reply_function(uint8_t tag, const void *payload, size_t length);
typedef bool call_function(const uint8_t *input, size_t length, reply_function *reply);

static const char *solution_path, *solution_symbol;
static call_function *call;
/* For an interpreter, which sets its recursion limit by it. */
uint32_t kata_stack_kib;
static int wake_up[2];
static volatile sig_atomic_t told_to_quit;
static pid_t host;

/* Who sent the signal that ended the child. The child's handler writes it down, in memory that it
 * shares with the host, since the exit status names only the signal. */
enum sender { UNKNOWN, ITSELF, OUTSIDER };
static volatile sig_atomic_t *sender;

/* Whether a process sent the signal, and not the kernel for a fault or a timer. */
static bool was_sent(const siginfo_t *info) {
#ifdef SI_TKILL
    if (info->si_code == SI_TKILL) return true;
#endif
    return info->si_code == SI_USER || info->si_code == SI_QUEUE;
}

static void note_sender(enum sender who) {
    /* A process that the solution has forked shares the memory too. */
    if (getppid() == host && *sender == UNKNOWN) *sender = who;
}

static bool read_all(int fd, void *buffer, size_t length) {
    for (uint8_t *next = buffer; length > 0;) {
        ssize_t got = told_to_quit ? 0 : read(fd, next, length);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        next += got;
        length -= (size_t)got;
    }
    return true;
}

static void write_all(int fd, const void *buffer, size_t length) {
    for (const uint8_t *next = buffer; length > 0;) {
        ssize_t sent = write(fd, next, length);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) return;
        next += sent;
        length -= (size_t)sent;
    }
}

static uint32_t get_u32(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void put_u32(uint8_t *bytes, uint64_t number) {
    if (number > UINT32_MAX) number = UINT32_MAX;
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

/* A small frame goes out in one write, which wakes the judge once. */
static void send_frame(int fd, uint8_t tag, const void *payload, size_t length) {
    uint8_t frame[512] = {tag};
    put_u32(frame + 1, length);
    size_t joined = length <= sizeof frame - 5 ? length : 0;
    memcpy(frame + 5, payload, joined);
    write_all(fd, frame, 5 + joined);
    write_all(fd, payload, length - joined);
}

static _Noreturn void fail(int fd, const char *cause) {
    send_frame(fd, HOST_FAILED, cause, strlen(cause));
    _exit(1);
}

static void set_timer(int which, uint32_t ms) {
    struct itimerval timer = {.it_value = {.tv_sec = ms / 1000, .tv_usec = ms % 1000 * 1000}};
    setitimer(which, &timer, NULL);
}

/* ---- The child, which runs the solution ---- */

/* The harness's function to call as the process dies. After a stack overflow it gets `reply`, to send the
 * backtrace. */
static void (*flush_prints)(reply_function *, int signal);
static reply_function reply;
static uintptr_t stack_end;

static bool near(uintptr_t a, uintptr_t b) { return (a > b ? a - b : b - a) < 256 * 1024; }

static void on_fatal_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (was_sent(info) && info->si_pid != getpid()) {
        note_sender(OUTSIDER);
        raise(number);
        return;
    }
    note_sender(ITSELF);
    uintptr_t address = (uintptr_t)info->si_addr;
    bool bad_access = number == SIGSEGV || number == SIGBUS;
    /* On a thread of the solution's own, this handler runs at the end of that thread's stack. */
    bool overflowed = bad_access && (near(address, stack_end) || near(address, (uintptr_t)&address));
    if (overflowed) send_frame(REPLIES, STACK_OVERFLOW, "", 0);
    if (number == SIGPROF) send_frame(REPLIES, TIME_UP, "", 0);
    /* Flushing may wait for a lock that will never be released. */
    set_timer(ITIMER_REAL, 200);
    if (flush_prints) flush_prints(overflowed ? reply : NULL, number);
    /* A bad access is re-raised as SIGBUS. Death by SIGSEGV then means that there was no stack even for this
     * handler. */
    signal(SIGBUS, SIG_DFL);
    raise(number == SIGSEGV ? SIGBUS : number);
}

static void catch_fatal_signals(void) {
    static uint8_t handler_stack[128 * 1024];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    const int fatal[] = {SIGSEGV, SIGBUS, SIGPROF, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}

static void reply(uint8_t tag, const void *payload, size_t length) {
    /* The timer's frame must not land in the middle of this one. */
    set_timer(ITIMER_PROF, 0);
    send_frame(REPLIES, tag, payload, length);
}

static void load_solution(void) {
    void *solution = dlopen(solution_path, RTLD_NOW);
    if (!solution) fail(REPLIES, dlerror());
    flush_prints = (void (*)(reply_function *, int))dlsym(solution, "kata_flush");
    call = (call_function *)dlsym(solution, solution_symbol);
    if (!call) fail(REPLIES, dlerror());
}

static void *call_solution(void *argument) {
    const struct request *request = argument;
    kata_stack_kib = request->stack_kib;
    stack_end = (uintptr_t)&request - (uintptr_t)request->stack_kib * 1024;
    catch_fatal_signals();
    set_timer(ITIMER_PROF, request->cpu_ms);
    if (!call) load_solution();
    const uint8_t *input = request->inputs;
    for (uint32_t done = 0; done < request->count; done++) {
        uint32_t length = get_u32(input);
        if (done > 0) set_timer(ITIMER_PROF, request->cpu_ms);
        if (!call(input + 4, length, reply)) break;
        input += 4 + length;
    }
    _exit(0);
}

static void become_child(const struct request *request) {
    die_with_parent();
    if (!confine()) fail(STATUS, strerror(errno));
    signal(SIGCHLD, SIG_DFL);
    rlim_t data = (rlim_t)request->data_mib << 20;
    setrlimit(RLIMIT_DATA, &(struct rlimit){data, data});
}

static _Noreturn void run_child(struct request *request) {
    become_child(request);
    const int private_fds[] = {REQUESTS, STATUS, wake_up[0], wake_up[1]};
    for (size_t i = 0; i < sizeof private_fds / sizeof *private_fds; i++) close(private_fds[i]);

    /* A thread gets the stack that is asked for, whatever the user's own limit is. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setguardsize(&attributes, 64 * 1024);
    /* macOS takes only a whole number of pages. */
    size_t page = (size_t)sysconf(_SC_PAGESIZE), stack = (size_t)request->stack_kib * 1024;
    int error = pthread_attr_setstacksize(&attributes, (stack + page - 1) / page * page);
    pthread_t thread;
    if (!error) error = pthread_create(&thread, &attributes, call_solution, request);
    if (error) fail(REPLIES, strerror(error));
    pthread_join(thread, NULL);
    _exit(0);
}

/* ---- The host ---- */

static void wake_host(int number) {
    (void)number;
    int saved = errno;
    write_all(wake_up[1], "", 1);
    errno = saved;
}

/* For the signals that ask a process to end. Each child inherits this handler. */
static void on_ending_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (getpid() == host) {
        told_to_quit = true;
        wake_host(number);
        return;
    }
    bool is_own_timer = !was_sent(info) && (number == SIGALRM || number == SIGVTALRM);
    note_sender(is_own_timer || info->si_pid == getpid() ? ITSELF : OUTSIDER);
    signal(number, SIG_DFL);
    raise(number);
}

/* This also replaces Python's handler of SIGINT, which would raise an exception in the solution. */
static void catch_ending_signals(void) {
    const int ending[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU};
    struct sigaction action = {.sa_sigaction = on_ending_signal, .sa_flags = SA_SIGINFO}, before;
    for (size_t i = 0; i < sizeof ending / sizeof *ending; i++) {
        sigaction(ending[i], &action, &before);
        /* A signal that was ignored, as under nohup, stays ignored. SIGTERM does not, since the judge ends the host
         * with it. */
        if (before.sa_handler == SIG_IGN && ending[i] != SIGTERM) sigaction(ending[i], &before, NULL);
    }
}

static void announce(pid_t child) {
    if (child < 0) fail(STATUS, strerror(errno));
    uint8_t started[4];
    put_u32(started, (uint64_t)child);
    send_frame(STATUS, STARTED, started, sizeof started);
}

struct ending {
    int status;
    struct rusage usage;
};

/* Waits for the child. It is killed if the judge exits, or if one of `stop_events` occurs on the request pipe. */
static struct ending supervise(pid_t child, short stop_events) {
    struct ending ending;
    for (int options = WNOHANG; wait4(child, &ending.status, options, &ending.usage) != child;) {
        struct pollfd events[] = {{wake_up[0], POLLIN, 0}, {REQUESTS, stop_events, 0}};
        if (options == WNOHANG) poll(events, 2, POLL_MS);
        uint8_t signals[64];
        if (events[0].revents && read(wake_up[0], signals, sizeof signals) < 0) continue;
        if (events[1].revents || told_to_quit) {
            kill(child, SIGKILL);
            options = 0;
        }
    }
    kill_orphans();
    if (told_to_quit) quit();
    return ending;
}

static void send_ending(struct ending ending) {
    int status = ending.status;
    struct rusage usage = ending.usage;
    uint64_t seconds = (uint64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    uint8_t ended[20];
    put_u32(ended, WIFEXITED(status) ? WEXITSTATUS(status) : 0);
    put_u32(ended + 4, WIFSIGNALED(status) ? WTERMSIG(status) : 0);
    put_u32(ended + 8, seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    put_u32(ended + 12, (uint64_t)usage.ru_maxrss / RSS_UNITS_PER_KIB);
    put_u32(ended + 16, (uint64_t)*sender);
    *sender = UNKNOWN;
    send_frame(STATUS, ENDED, ended, sizeof ended);
}

static bool read_request(struct request *request) {
    uint8_t header[20];
    if (!read_all(REQUESTS, header, sizeof header)) return false;
    *request = (struct request){get_u32(header),      get_u32(header + 4),  get_u32(header + 8),
                                get_u32(header + 12), get_u32(header + 16), NULL};
    request->inputs = malloc((size_t)request->bytes + 1);
    if (!request->inputs) fail(STATUS, strerror(errno));
    return read_all(REQUESTS, request->inputs, request->bytes);
}

static void become_host(void) {
    if (!confine_host() || close(FILTER) != 0 || pipe(wake_up) != 0) fail(STATUS, strerror(errno));
    fcntl(wake_up[1], F_SETFL, O_NONBLOCK);
    const int private_fds[] = {STATUS, wake_up[0], wake_up[1]};
    for (size_t i = 0; i < sizeof private_fds / sizeof *private_fds; i++)
        fcntl(private_fds[i], F_SETFD, FD_CLOEXEC);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    adopt_orphans();
    host = getpid();
    sender = mmap(NULL, sizeof *sender, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (sender == MAP_FAILED) fail(STATUS, strerror(errno));
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_host}, NULL);
    catch_ending_signals();
    /* If the judge is gone, the child must still be cleared away. */
    signal(SIGPIPE, SIG_IGN);
}

/* Without a function, each child loads one from `solution_path`. */
_Noreturn void kata_serve(call_function *function) {
    call = function;
    become_host();
    fcntl(REPLIES, F_SETFD, FD_CLOEXEC);
    for (struct request request; read_request(&request); free(request.inputs)) {
        if (request.count == 0) continue;
        pid_t child = fork();
        if (child == 0) run_child(&request);
        announce(child);
        send_ending(supervise(child, POLLIN));
    }
    quit();
}

/* ---- Executables, whose runtime starts threads before `main` and so cannot be loaded into a child ----
 *
 * One reads its request from descriptor 3, and has its standard error on 6. Descriptor 2 is left to
 * its runtime's report of a crash, which reaches the judge as a BACKTRACE. The harness writes a NUL
 * there before any code of the solution runs, so a report without one says why it could not start. */
enum { MOVED_STDERR = 6, MAX_REPORT = 64 * 1024 };

static void write_request(int fd, const struct request *request) {
    const uint32_t numbers[] = {request->cpu_ms, request->stack_kib, request->data_mib, request->count,
                                request->bytes};
    uint8_t header[sizeof numbers];
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) put_u32(header + 4 * i, numbers[i]);
    write_all(fd, header, sizeof header);
    write_all(fd, request->inputs, request->bytes);
}

static void pass_on_report(int fd) {
    static char report[MAX_REPORT];
    ssize_t got = read(fd, report, sizeof report);
    size_t length = got > 0 ? (size_t)got : 0;
    if (length > 0 && report[0] == '\0') send_frame(REPLIES, BACKTRACE, report + 1, length - 1);
    else send_frame(REPLIES, HOST_FAILED, report, length);
}

static void execute(char **command, const struct request *request) {
    int input[2], report[2];
    if (pipe(input) != 0 || pipe(report) != 0) fail(STATUS, strerror(errno));
    for (int end = 0; end < 2; end++) {
        fcntl(input[end], F_SETFD, FD_CLOEXEC);
        fcntl(report[end], F_SETFD, FD_CLOEXEC);
        /* The report is read only once the child has ended, so what does not fit has to be dropped. */
        fcntl(report[end], F_SETFL, O_NONBLOCK);
    }
    pid_t child = fork();
    if (child == 0) {
        become_child(request);
        if (dup2(input[0], REQUESTS) >= 0 && dup2(STDERR_FILENO, MOVED_STDERR) >= 0 &&
            dup2(report[1], STDERR_FILENO) >= 0)
            execv(command[0], command);
        fail(STATUS, strerror(errno));
    }
    announce(child);
    close(input[0]);
    close(report[1]);
    write_request(input[1], request);
    close(input[1]);
    struct ending ending = supervise(child, POLLIN);
    if (WIFEXITED(ending.status) && WEXITSTATUS(ending.status) != 0) pass_on_report(report[0]);
    close(report[0]);
    send_ending(ending);
}

static _Noreturn void serve_executable(char **command) {
    become_host();
    for (struct request request; read_request(&request); free(request.inputs))
        if (request.count > 0) execute(command, &request);
    quit();
}

static _Noreturn void guard(char **command) {
    /* Node's main thread has only the stack that this limit gives. */
    const char *stack_kib = getenv("KATA_STACK_KIB");
    struct rlimit stack;
    if (stack_kib && getrlimit(RLIMIT_STACK, &stack) == 0) {
        rlim_t wanted = (rlim_t)atol(stack_kib) * 1024;
        stack.rlim_cur = wanted < stack.rlim_max ? wanted : stack.rlim_max;
        setrlimit(RLIMIT_STACK, &stack);
    }
    become_host();
    pid_t child = fork();
    if (child == 0) {
        die_with_parent();
        if (confine()) execvp(command[0], command);
        fail(STATUS, strerror(errno));
    }
    announce(child);
    send_ending(supervise(child, POLLHUP));
    quit();
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "--guard") == 0) guard(argv + 2);
    if (argc > 2 && strcmp(argv[1], "--exec") == 0) serve_executable(argv + 2);
    if (argc < 3) return 2;
    solution_path = argv[argc - 2];
    solution_symbol = argv[argc - 1];
    /* What is loaded here is shared by every child. */
    for (int i = 1; i < argc - 2; i++)
        if (!dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL)) fail(STATUS, dlerror());
    kata_serve(NULL);
}

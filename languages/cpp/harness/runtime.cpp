// The part of the C++ harness that is the same for every solution: how a call ends, and the usual conversions.
#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>
#include <typeinfo>

#include "harness.hpp"

namespace kata {
namespace {

[[noreturn]] void fail(unsigned char tag, const String &message) { kata_fail(tag, message.data(), message.size()); }

String exception_name() {
    const std::type_info *type = abi::__cxa_current_exception_type();
    const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    return name ? name : type->name();
}

// Exceptions are left uncaught, so that the stack is still there to be read when this runs.
[[noreturn]] void on_terminate() {
    if (!std::current_exception()) std::abort();
    try {
        throw;
    } catch (const std::bad_array_new_length &) {
        fail('C', "threw " + exception_name());
    } catch (const std::bad_alloc &) {
        fail('M', "");
    } catch (const std::exception &error) {
        fail('C', "threw " + exception_name() + ": " + error.what());
    } catch (...) {
        fail('C', "threw " + exception_name());
    }
}

void flush() {
    std::cout.flush();
    std::fflush(stdout);
}

}  // namespace

KATA_USUAL_TYPES(template)

void unfit_answer(const char *why) { fail('W', why); }
void crash(const String &why) { fail('C', why); }

bool serve(Bytes input, Reply reply, String (*solve)(Bytes &)) {
    kata_begin_call(input, reply, reinterpret_cast<const void *>(solve));
    input += KATA_PREAMBLE_BYTES;
    std::set_terminate(on_terminate);
    String answer = solve(input);
    flush();
    reply('A', answer.data(), answer.size());
    return true;
}

// The host calls this as the process dies.
KATA_EXPORT void kata_flush(Reply) {
    flush();
    kata_send_backtrace();
}

}  // namespace kata

#include "app/model/confine.h"

#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <memory>

#include "base/error.h"

namespace goanna::model {
namespace {

void check(int result) {
    if (result != 0) throw Error("this system cannot confine the converter: it needs seccomp");
}

void limit(int resource, rlim_t value) {
    rlimit limits{};
    check(getrlimit(resource, &limits));
    limits.rlim_cur = limits.rlim_max = std::min(value, limits.rlim_max);
    check(setrlimit(resource, &limits));
}

void allow_on(scmp_filter_ctx filter, int call, int descriptor) {
    const scmp_arg_cmp first{0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(descriptor), 0};
    check(seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &first));
}

}  // namespace

void confine(int output) {
    check(chdir("/"));
    check(prctl(PR_SET_PDEATHSIG, SIGKILL));
    check(prctl(PR_SET_DUMPABLE, 0));
    limit(RLIMIT_AS, kMaxConverterMemory);
    limit(RLIMIT_CPU, kMaxConverterCpuSeconds);
    for (const int resource : {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC}) {
        limit(resource, 0);
    }

    // Failing suits better than killing: loaders look for the textures that a model names.
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(
        seccomp_init(SCMP_ACT_ERRNO(EPERM)), seccomp_release);
    check(filter ? 0 : -1);
    // Irrlicht starts by calling uname and getcwd, and does not check the results.
    for (const int call :
         {SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(futex),
          SCMP_SYS(uname), SCMP_SYS(getcwd), SCMP_SYS(exit), SCMP_SYS(exit_group)}) {
        check(seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, call, 0, nullptr));
    }
    allow_on(filter.get(), SCMP_SYS(read), STDIN_FILENO);
    allow_on(filter.get(), SCMP_SYS(write), output);
    check(seccomp_load(filter.get()));
}

}  // namespace goanna::model

// libFuzzer's entry points. RIFFLE_FUZZ_TARGET names the target.

#include "fuzz/fuzzer/json_mutation.h"
#include "fuzz/targets/targets.h"

#include <QCoreApplication>

#include <csignal>
#include <sys/time.h>

namespace {

using namespace riffle::fuzz;

const Target *chosenTarget = nullptr;

/// libFuzzer's own limit goes by the clock, and so takes a busy machine for a slow input.
void limitProcessorTime()
{
    constexpr itimerval limit{.it_interval = {}, .it_value = {.tv_sec = 10, .tv_usec = 0}};
    std::signal(SIGPROF, [](int) { std::abort(); });
    setitimer(ITIMER_PROF, &limit, nullptr);
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int *, char ***arguments)
{
    static int nameOnly = 1;
    static const QCoreApplication application(nameOnly, *arguments);
    const QString name = qEnvironmentVariable("RIFFLE_FUZZ_TARGET");
    const auto found = std::ranges::find(targets(), name, &Target::name);
    if (found == targets().end())
        qFatal("RIFFLE_FUZZ_TARGET must name a target, and “%s” is none.", qPrintable(name));
    chosenTarget = &*found;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    limitProcessorTime();
    accepts(*chosenTarget, QByteArray(data, qsizetype(size)));
    return 0;
}

/// Nearly every change of bytes would only break a recipe's JSON.
extern "C" std::size_t LLVMFuzzerCustomMutator(char *data, std::size_t size, std::size_t room,
                                               unsigned seed)
{
    const QByteArray mutant = chosenTarget->name == u"recipe" && seed % 8 != 0
                                  ? withJsonMutated(QByteArray(data, qsizetype(size)), seed)
                                  : QByteArray();
    if (mutant.isEmpty() || std::size_t(mutant.size()) > room)
        return LLVMFuzzerMutate(data, size, room);
    return std::size_t(std::ranges::copy(mutant, data).out - data);
}

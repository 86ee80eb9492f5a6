#include "cli/frame/console.h"
#include "cli/frame/parser/command_line.h"
#include "cli/frame/watcher.h"
#include "core/wording.h"
#include "storage/system/process.h"

#include <QCoreApplication>

namespace {

using namespace riffle;
using namespace riffle::cli;

enum ExitCode : int { Success = 0, Failure = 1, WrongCall = 2 };

void carryOut(int argc, char **argv)
{
    const Call call = parseCommandLine(argc, argv);
    if (!call.command)
        return;
    setResources(call.resources);
    Job job;
    const Watcher watcher(job);
    call.command->run(job);
}

} // namespace

int main(int argc, char **argv)
{
    // Qt would take options such as -qmljsdebugger for its own, so it sees only the name.
    int nameOnly = 1;
    const QCoreApplication application(nameOnly, argv);
    QCoreApplication::setApplicationName("riffle");
    QCoreApplication::setApplicationVersion(RIFFLE_VERSION);
    startUp();
    try {
        carryOut(argc, argv);
        return Success;
    } catch (const Cancelled &) {
        tell(tr("Interrupted."));
        return Watcher::interruptedExitCode();
    } catch (const Error &error) {
        tell(error);
        return error.isWrongCall() ? WrongCall : Failure;
    } catch (const std::bad_alloc &) {
        tell(Error({}, tr("The system ran out of memory."), tr("Give a smaller --memory.")));
    } catch (const std::exception &failure) {
        tell(Error({}, QString::fromUtf8(failure.what())));
    }
    return Failure;
}

#include "core/resources.h"
#include "desktop/window/main_window.h"
#include "storage/system/process.h"
#include "widgets/parts/theme.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char **argv)
{
    using namespace riffle;

    const QApplication application(argc, argv);
    startUp();
    QApplication::setOrganizationName("riffle");
    QApplication::setApplicationName("riffle");
    QApplication::setApplicationDisplayName("Riffle");
    QApplication::setApplicationVersion(RIFFLE_VERSION);
    QApplication::setWindowIcon(theme::icon("riffle"));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::tr("Gets a dataset of any size ready for machine learning."));
    parser.addHelpOption();
    parser.addVersionOption();
    const QCommandLineOption sample("sample", QApplication::tr("Opens the generated sample."));
    const QCommandLineOption memory("memory", QApplication::tr("The memory budget (512M)."),
                                    "SIZE");
    const QCommandLineOption temp("temp", QApplication::tr("Where to spill rows."), "FOLDER");
    parser.addOptions({sample, memory, temp});
    parser.addPositionalArgument(
        "files",
        QApplication::tr("Tables, archives, folders or recipes, a tab each; - is standard input."),
        "[FILE|RECIPE]...");
    parser.process(application);

    const auto budget =
        parser.isSet(memory) ? parseByteSize(parser.value(memory)) : Resources().memory;
    if (!budget)
        parser.showHelp(2);
    setResources({.memory = *budget, .spillFolder = parser.value(temp)});

    MainWindow window;
    window.show();
    window.opening().recoverUnsaved();
    for (const QString &path : parser.positionalArguments())
        window.opening().open({path});
    if (parser.isSet(sample))
        window.opening().openSample();
    return QApplication::exec();
}

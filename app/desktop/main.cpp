#include "core/resources.h"
#include "desktop/window/main_window.h"
#include "storage/system/process.h"
#include "widgets/parts/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

int main(int argc, char **argv)
{
    using namespace riffle;

    const QApplication application(argc, argv);
    startUp();
    QApplication::setOrganizationName("riffle");
    QApplication::setApplicationName("riffle");
    QApplication::setApplicationDisplayName("Riffle");
    QApplication::setApplicationVersion(RIFFLE_VERSION);
    QApplication::setDesktopFileName("riffle");
    QApplication::setWindowIcon(theme::icon("riffle"));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::tr("Gets a dataset of any size ready for machine learning."));
    parser.addHelpOption();
    parser.addVersionOption();
    const QCommandLineOption sample("sample", QApplication::tr("Opens the generated sample."));
    const QCommandLineOption memory("memory", QApplication::tr("The memory budget, for this run."),
                                    "SIZE");
    const QCommandLineOption temp("temp", QApplication::tr("Where to spill rows, for this run."),
                                  "FOLDER");
    parser.addOptions({sample, memory, temp});
    parser.addPositionalArgument(
        "files",
        QApplication::tr("Tables, archives, folders or recipes, a tab each; - is standard input."),
        "[FILE|RECIPE]...");
    parser.process(application);

    const auto budget = parseByteSize(parser.value(memory));
    if (parser.isSet(memory) && !budget)
        parser.showHelp(2);

    MainWindow window;
    Resources chosen = resources(); // As the preferences have them.
    chosen.memory = budget.value_or(chosen.memory);
    if (parser.isSet(temp))
        chosen.spillFolder = QFileInfo(parser.value(temp)).absoluteFilePath();
    setResources(chosen);
    window.show();
    window.opening().recoverUnsaved();
    for (const QString &path : parser.positionalArguments())
        window.opening().open({path});
    if (parser.isSet(sample))
        window.opening().openSample();
    return QApplication::exec();
}

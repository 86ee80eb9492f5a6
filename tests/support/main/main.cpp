#include "support/suite.h"

#include <QTemporaryDir>

#include <vector>

namespace riffle::test {

namespace {

std::vector<std::function<std::unique_ptr<QObject>()>> &suite()
{
    static std::vector<std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

MakeApplication makeApplication = [](int &argc, char **argv) {
    return std::make_unique<QCoreApplication>(argc, argv);
};

} // namespace

bool addToSuite(std::function<std::unique_ptr<QObject>()> make)
{
    suite().push_back(std::move(make));
    return true;
}

bool setApplicationMaker(MakeApplication make)
{
    makeApplication = make;
    return true;
}

} // namespace riffle::test

int main(int argc, char **argv)
{
    const QTemporaryDir home;
    for (const char *folder : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(folder, home.filePath(QLatin1String(folder)).toLocal8Bit());
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");

    const auto application = riffle::test::makeApplication(argc, argv);
    QStringList arguments = QCoreApplication::arguments();
    const bool named = arguments.size() > 1 && !arguments[1].startsWith(u'-');
    const QString only = named ? arguments.takeAt(1) : QString();

    int ran = 0;
    int failed = 0;
    for (const auto &make : riffle::test::suite()) {
        const auto object = make();
        const QString name = QLatin1String(object->metaObject()->className());
        if (named && name.section(u':', -1) != only)
            continue;
        ++ran;
        failed += QTest::qExec(object.get(), arguments);
    }
    return ran > 0 && failed == 0 ? 0 : 1;
}

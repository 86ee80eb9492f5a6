#include "commands/shell_command.h"
#include "library/library.h"
#include "support/loopback/web_server.h"
#include "support/packing.h"
#include "support/python.h"
#include "widgets/driver.h"
#include "widgets/images/image_grid.h"
#include "widgets/sql/sql_editor.h"
#include "workspace/recipe/recipe_model.h"
#include "workspace/settings/preferences.h"

#include <QClipboard>
#include <QComboBox>
#include <QDirIterator>
#include <QJsonArray>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QSpinBox>

#include <random>

namespace riffle::test {

/// "Copy as Command": a shell runs what was copied, and gets the bytes that the window got.
class CommandsTest : public QObject
{
    Q_OBJECT

    /// Everything in it is special to a shell.
    static inline const QString oddName = "it's $(a) `b` \"c\" ;&!#~";

    static QByteArray inShell(const QString &command)
    {
        const QString path = "PATH=" + shellWord(QFileInfo(RIFFLE_CLI).path()) + ":$PATH\n";
        return outputOf({"sh", "-ec", path + command});
    }

    static QString copied(QWidget &root)
    {
        QApplication::clipboard()->clear();
        click(root, "Copy as Command");
        return QApplication::clipboard()->text();
    }

    /// The bytes of a file, or of each file in a folder, which are then deleted.
    static QMap<QString, QByteArray> take(const QString &path)
    {
        QMap<QString, QByteArray> files;
        if (QFileInfo(path).isFile())
            files[path] = contentOf(path);
        for (QDirIterator file(path, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const QString name = file.next();
            files[name] = contentOf(name);
        }
        for (const QString &name : files.keys())
            QFile::remove(name);
        for (QDirIterator inner(path, QDir::Dirs | QDir::NoDotAndDotDot); inner.hasNext();)
            QDir(inner.next()).removeRecursively();
        return files;
    }

    static void verifyRepeats(const QString &command, const QString &start, const QString &output)
    {
        QVERIFY2(command.startsWith(start), qUtf8Printable(command));
        const auto fromWindow = take(output);
        QVERIFY(!fromWindow.isEmpty());
        inShell(command);
        const auto fromShell = take(output);
        QCOMPARE(fromShell.keys(), fromWindow.keys());
        for (const auto &[name, bytes] : fromWindow.asKeyValueRange())
            QVERIFY2(fromShell[name] == bytes, qUtf8Printable(name + " differs after " + command));
    }

    /// Copies the open dialog's command, runs its job, and has the command do it again.
    static void verifyDialog(Window &window, const QString &button, const QString &start)
    {
        auto &dialog = find<QDialog>(window);
        const QString output = find<QLineEdit>(dialog, "Output path").text();
        const QString command = copied(dialog);
        click(dialog, button);
        QTRY_VERIFY(window.workspace().jobs().jobs().isEmpty());
        QVERIFY2(QFileInfo::exists(output), qUtf8Printable(visibleText(window)));
        verifyRepeats(command, start, output);
    }

    /// It is read right only with the options.
    static OpenRequest oddTable(const Folder &folder)
    {
        QByteArray text = "id;size;a $b;fruit\n";
        for (int row = 0; row < 200; ++row) {
            text += QStringLiteral("%1;%2;%3,5;%4\n")
                        .arg(row)
                        .arg(row % 9 ? row % 10 : -999)
                        .arg(row * 7 % 31)
                        .arg(row % 4 == 3 ? "pear" : "apple")
                        .toUtf8();
        }
        return {
            .spec = {{folder.write(oddName + ".csv", text)},
                     {.missing = {"-999", "--"}, .columns = {{"a $b", {.name = "it's\tweight"}}}}}};
    }

    static QString writeImages(const Folder &folder)
    {
        runPython(folder.path(), R"(
import numpy as np
for part, rows in ("train", 60), ("test", 20):
    np.save(f"{part}-images.npy", (np.arange(rows * 12) % 251).astype("u1").reshape(rows, 3, 4))
    np.save(f"{part}-labels.npy", np.arange(rows) % 3))");
        return folder.filePath("train-images.npy");
    }

private slots:
    void init() { QSettings().clear(); }

    void anyTextIsOneWordOfTheShell()
    {
        const QString alphabet = "ab '\"\\$`!*?~#=;&|<>(){}[]%-\n\t\r\x1b\x03\x7f"
                                 "é";
        std::mt19937 random(1);
        QStringList words;
        QByteArray expected;
        for (int word = 0; word < 300; ++word) {
            QString text;
            for (auto length = random() % 7; length > 0; --length)
                text += alphabet[qsizetype(random() % std::size_t(alphabet.size()))];
            words << shellWord(text);
            expected += text.toUtf8() + '/';
        }
        const QString command = "printf %s/ " + words.join(u' ');
        QVERIFY(!command.contains(QRegularExpression("[\\x00-\\x09\\x0b-\\x1f\\x7f]")));
        QCOMPARE(inShell(command), expected);
    }

    void exportsTables()
    {
        const Folder folder;
        Window window;
        window.open(oddTable(folder)).setLabel("size");
        for (const char *format : {"Comma", "Tab", "JSON Lines", "ARFF", "Avro", "SQLite"}) {
            window.press("Ctrl+E");
            choose(find<QComboBox>(window, "Format"), format);
            verifyDialog(window, "Export", "riffle-cli convert ");
        }
    }

    void shufflesIntoCompressedShards()
    {
        const Folder folder;
        Window window;
        window.open(oddTable(folder));
        window.press("Ctrl+R");
        verifyDialog(window, "Shuffle", "riffle-cli shuffle ");

        window.press("Ctrl+R");
        choose(find<QComboBox>(window, "Compression"), "gzip");
        choose(find<QComboBox>(window, "Shards"), "By rows");
        type(find<QSpinBox>(window, "Size of each shard"), "64");
        verifyDialog(window, "Shuffle", "riffle-cli shuffle ");
    }

    void stepsTravelAsARecipe()
    {
        const Folder folder;
        Window window;
        RecipeModel &recipe = window.open(oddTable(folder)).recipe();
        recipe.add(
            {"filter", {{"column", "size"}, {"test", "between"}, {"value", "1"}, {"upTo", "8"}}});
        for (const auto &[keys, button] :
             {std::pair("Ctrl+E", "Export"), {"Ctrl+R", "Shuffle"}, {"Ctrl+T", "Export"}}) {
            window.press(keys);
            verifyDialog(window, button, "riffle-cli run - ");
        }
    }

    void exportsForTraining()
    {
        const Folder folder;
        Window window;
        window.open(oddTable(folder));
        window.press("Ctrl+T");
        verifyDialog(window, "Export", "riffle-cli prepare ");

        window.press("Ctrl+T");
        choose(find<QComboBox>(window, "Scaling"), "robust");
        choose(find<QComboBox>(window, "Format"), "CSV");
        type(find<QSpinBox>(window, "Validation share"), "10");
        choose(find<QComboBox>(window, "Shards"), "By rows");
        type(find<QSpinBox>(window, "Size of each shard"), "64");
        verifyDialog(window, "Export", "riffle-cli prepare ");
    }

    void exportsImagesWithTheirTestFile()
    {
        const Folder folder;
        const Folder exports;
        Preferences{.exportFolder = exports.path()}.store();
        exports.write("train-images.recipe.json", "in the way");
        Window window;
        window.open(writeImages(folder));
        click(window, "Export to HDF5");
        TRY_SEE(window, "train-images-2.h5");
        QVERIFY(QFile::remove(exports.filePath("train-images.recipe.json")));
        const QString command = copied(window);
        VERIFY_CONTAINS(command, "--test ");
        verifyRepeats(command, "riffle-cli prepare ", exports.path());
    }

    void savesImages()
    {
        const Folder folder;
        Window window;
        window.open(writeImages(folder));
        auto &grid = find<ImageGrid>(window);
        TRY_SEE(window, "60 images");
        choose(find<QComboBox>(window, "Colours"), "viridis");
        click(window, "Save Images…");
        choose(find<QComboBox>(window, "Format"), "PNG files, one folder");
        verifyDialog(window, "Save", "riffle-cli images ");

        grid.pick(2);
        grid.pick(5, Qt::ShiftModifier);
        grid.pick(9, Qt::ControlModifier);
        click(window, "Save Images…");
        choose(find<QComboBox>(window, "Format"), "One contact sheet");
        verifyDialog(window, "Save", "riffle-cli images ");
    }

    void importsAndQueries()
    {
        const Folder folder;
        Window window;
        window.open(oddTable(folder));
        showPage(window, "SQL");
        const QString database = folder.filePath("odd.sqlite");
        type(find<QLineEdit>(window, "Database"), database);
        const QString command = copied(window);
        click(window, "Import and Query");

        auto &editor = find<SqlEditor>(window);
        editor.setSql("-- it's $HOME\nSELECT 'a''b' AS \"$x\", 6 * 7 AS n");
        QCOMPARE(inShell(copied(window)), "$x,n\na'b,42\n");
        verifyRepeats(command, "riffle-cli import ", database);
    }

    void downloads()
    {
        WebServer server;
        server.serve("/t.csv?a=1&b=2", "k,v\n1,2\n");
        Window window;
        type(find<QLineEdit>(window, "Search datasets"), server.url("/t.csv?a=1&b=2").toString());
        const QString stored = inShell(copied(window)).trimmed();
        QCOMPARE(contentOf(stored), "k,v\n1,2\n");
        Job job;
        Library().remove(datasetInFolder(QFileInfo(stored).path())->entry.key, job);
    }

    void saysWhyRowsFromNoFileHaveNoCommand()
    {
        Window window;
        window.openEndless();
        click(window, "Export Table…");
        QCOMPARE(copied(find<QDialog>(window)), "");
        VERIFY_CONTAINS(find<QMessageBox>(window).text(), "no command can read them again");
    }
};

RIFFLE_TEST(CommandsTest)

} // namespace riffle::test

#include "commands_test.moc"

#include "formats/format.h"
#include "support/files.h"
#include "support/suite.h"

#include <QMimeDatabase>
#include <QProcess>

using namespace riffle;

/// Installs the build, moves the installation, and uses it from there.
class InstallTest : public QObject
{
    Q_OBJECT

    test::Folder m_folder;

    /// What a bash script prints, or its complaint.
    QString shell(const QString &script) const
    {
        QProcess bash;
        bash.setWorkingDirectory(m_folder.path());
        bash.start("bash", {"-ec", "PATH=$PWD/moved/bin:$PATH; " + script});
        const bool succeeded = bash.waitForFinished(120'000) && bash.exitCode() == 0;
        return succeeded ? bash.readAllStandardOutput().trimmed()
                         : "failed: " + bash.readAllStandardOutput() + bash.readAllStandardError();
    }

private slots:
    void initTestCase()
    {
        m_folder.write("t.csv", "k,v\n1,p\n2,q\n");
        qputenv("BUILD", RIFFLE_BUILD_DIR);
        QCOMPARE(shell("cmake --install \"$BUILD\" --prefix \"$PWD/first\" >log; mv first moved"),
                 "");
    }

    void modulesWorkAndNothingComesFromTheBuild_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("hdf5") << "t.h5";
        if (QFile::exists(RIFFLE_BUILD_DIR "/lib/riffle/parquet.so"))
            QTest::newRow("parquet") << "t.parquet";
    }
    void modulesWorkAndNothingComesFromTheBuild()
    {
        QFETCH(QString, file);
        QCOMPARE(shell("riffle-cli convert t.csv -o " + file
                       + " >log; LD_DEBUG=libs riffle-cli convert " + file + " -o - 2>loader"),
                 "k,v\n1,p\n2,q");
        const QString loader = test::contentOf(m_folder.filePath("loader"));
        VERIFY_CONTAINS(loader, "moved/bin/../lib/riffle/");
        QVERIFY(!loader.contains(RIFFLE_BUILD_DIR));
        QVERIFY(QStringLiteral(RIFFLE_ARROW).isEmpty() || !loader.contains(RIFFLE_ARROW));
    }

    void nothingPointsOutside()
    {
        QCOMPARE(shell("find moved -xtype l -o -lname '/*'"), "");
        qputenv("ARROW", QByteArray(RIFFLE_ARROW).isEmpty() ? RIFFLE_BUILD_DIR : RIFFLE_ARROW);
        QCOMPARE(shell("! grep -rlF \"$ARROW/\" moved/lib/riffle/arrow/ 2>log"), "");
    }

    void manPageHasEveryOptionOfEveryCommand()
    {
        const QString page = shell("MANWIDTH=500 LC_ALL=C.UTF-8 man --warnings -M moved/share/man "
                                   "riffle-cli 2>complaints");
        QCOMPARE(test::contentOf(m_folder.filePath("complaints")), "");
        const QStringList words = shell("for command in $(riffle-cli --help | sed "
                                        "'1,/^Commands:/d' | grep -oP '^  \\K[a-z-]+'); do "
                                        "echo \"riffle-cli $command\"; riffle-cli $command --help "
                                        "| grep -oP '^  (-.,)?\\K--(?!help)[a-z-]+'; done")
                                      .split(u'\n');
        QVERIFY(words.contains("riffle-cli shuffle") && words.contains("--seed"));
        for (const QString &word : words)
            QVERIFY2(page.contains(word), qPrintable(word));
    }

    void shellsCompleteCommandsAndOptions()
    {
        const QString bash = "source moved/share/bash-completion/completions/riffle-cli; "
                             "COMP_WORDS=(riffle-cli %1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                             "_riffle_cli riffle-cli ${COMP_WORDS[-1]}; echo ${COMPREPLY[@]}";
        QCOMPARE(shell(bash.arg("sh")), "shuffle");
        QCOMPARE(shell(bash.arg("shuffle --see")), "--seed");
        QCOMPARE(shell(bash.arg("info --see")), "");
    }

#ifdef RIFFLE_WINDOW
    void windowStartsAndHasItsManPage()
    {
        QCOMPARE(shell("riffle -platform offscreen --version"), "riffle " RIFFLE_VERSION);
        VERIFY_CONTAINS(shell("LC_ALL=C man -M moved/share/man riffle"), "--sample\n");
    }

    void desktopFilesAreValid()
    {
        QCOMPARE(shell("desktop-file-validate moved/share/applications/riffle.desktop"), "");
        QCOMPARE(shell("appstreamcli validate --no-net moved/share/metainfo/*.xml >log || cat log"),
                 "");
    }

    void everyFormatIsAssociated()
    {
        QCOMPARE(shell("update-mime-database moved/share/mime"), "");
        qputenv("XDG_DATA_DIRS", m_folder.filePath("moved/share").toUtf8() + ":/usr/share");
        const QString entry = shell("grep ^MimeType= moved/share/applications/riffle.desktop");
        QStringList names{"a.recipe.json", "a.npz", "train-images-idx3-ubyte"};
        for (const Format &format : formats()) {
            if (format.name != u"idx")
                names << "a." + format.endings.front();
        }
        for (const QString &name : std::as_const(names)) {
            const QMimeType type =
                QMimeDatabase().mimeTypeForFile(name, QMimeDatabase::MatchExtension);
            QVERIFY2(entry.contains(type.name() + u';'), qPrintable(name + " is " + type.name()));
        }
    }
#endif
};

RIFFLE_TEST(InstallTest)
#include "install_test.moc"

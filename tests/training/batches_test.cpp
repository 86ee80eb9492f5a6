#include "cli/program.h"
#include "support/python.h"
#include "support/suite.h"

using namespace riffle::test;

class BatchesTest : public QObject
{
    Q_OBJECT

    Program m_program;

    /// `stream(words)` gives the batches of a command, as load.py reads them.
    QString python(const QString &script) const
    {
        return runPython(m_program.folder.path(), "CLI = r'" RIFFLE_CLI "'"
                                                  R"(
import io, subprocess, sys
import numpy as np
sys.path.insert(0, 'out')
import load
def stream(words):
    out = subprocess.run([CLI, 'batches', *words.split()], capture_output=True, check=True).stdout
    return list(load.read_batches(io.BytesIO(out)))
def rows(batches): return np.concatenate([x[:, 0] for x, y in batches]).astype(int).tolist()
)" + script);
    }

private slots:
    void initTestCase()
    {
        QByteArray csv = "x,y\n";
        for (int row = 0; row < 100; ++row)
            csv += QByteArray::number(row * 3) + (row % 2 ? ",odd\n" : ",even\n");
        m_program.folder.write("t.csv", csv);
        VERIFY_SUCCESS(m_program.run({"prepare", "t.csv", "-o", "out"}));
    }

    void cutsAndMixesEpochs()
    {
        QCOMPARE(python(R"(
plain = stream('t.csv --size 32 --shuffle none --epochs 2')
print([len(y) for x, y in plain], rows(plain) == 2 * list(range(0, 300, 3)))
print([len(y) for x, y in stream('t.csv --size 32 --drop-last')])
for how in 'full', 'blocks':
    mixed = stream(f't.csv --size 7 --epochs 3 --seed 5 --shuffle {how}')
    epochs = np.reshape(rows(mixed), (3, 100))
    print(len({tuple(e) for e in epochs}), (np.sort(epochs) == range(0, 300, 3)).all(),
          all((x[:, 0] % 2 == y).all() for x, y in mixed),
          rows(mixed) == rows(stream(f't.csv --size 9 --epochs 3 --seed 5 --shuffle {how} --threads 1')))
)"),
                 "[32, 32, 32, 4, 32, 32, 32, 4] True\n[32, 32, 32]\n3 True True True\n3 True True "
                 "True");
    }

    void givesAnExportsRowsWithoutEnd()
    {
        QCOMPARE(python(R"(
endless = load.batches(20, 'test', epochs=0, program=CLI)
print(all(sorted(next(endless)[0][:, 0]) == sorted(load.load('test')[0][:, 0]) for _ in range(50)))
endless.close()
)"),
                 "True");
    }

    void goesOnAfterALateDecimal()
    {
        QByteArray csv = "x,y\n";
        for (int row = 0; row < 200'000; ++row)
            csv += QByteArray::number(row) + ",1\n";
        m_program.folder.write("late.csv", csv + "200000.5,1\n");
        QCOMPARE(python(R"(
print(rows(stream('late.csv --size 999 --shuffle none')) == list(range(200001)))
print(sorted(rows(stream('late.csv --size 999 --shuffle blocks'))) == list(range(200001)))
)"),
                 "True\nTrue");
    }

    void refusesAnEmptyPart()
    {
        const Outcome outcome =
            m_program.run({"batches", "t.csv", "--part", "val", "--epochs", "0"});
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.err, "no part “val”");
        VERIFY_CONTAINS(m_program.run({"batches", "out/recipe.json", "--part", "val"}).err,
                        "has no rows");
    }

    void guessesTheLabelAsAnExportDoes()
    {
        QByteArray messages;
        for (int row = 0; row < 60; ++row)
            messages += (row % 3 ? "ham\tsee you at " : "spam\twin a prize of ")
                        + QByteArray::number(row) + "\t" + QByteArray::number(row * 7) + "\n";
        m_program.folder.write("m.tsv", messages);
        VERIFY_CONTAINS(m_program.run({"batches", "m.tsv"}).err, "The label is column1");
    }
};

RIFFLE_TEST(BatchesTest)
#include "batches_test.moc"

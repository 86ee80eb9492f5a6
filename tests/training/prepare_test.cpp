#include "support/suite.h"
#include "training/exports.h"

using namespace riffle::test;

namespace {

/// Sixty rows with a column of every kind, and a few gaps.
QByteArray customers()
{
    QByteArray csv = "id,joined,city,spend,member,remark,churn\n";
    for (int row = 0; row < 60; ++row) {
        csv += QStringLiteral("%1,2024-03-%2,%3,%4,%5,remark %1,%6\n")
                   .arg(row + 1)
                   .arg(row % 19 + 10)
                   .arg(QStringList{"Oslo", "Lima", "\"Rome, IT\"", ""}[row % 4])
                   .arg(row % 11 == 0 ? QString() : QString::number(row * 1.5))
                   .arg(row % 2)
                   .arg(row >= 50      ? ""
                        : row % 5 == 0 ? "yes"
                                       : "no")
                   .toUtf8();
    }
    return csv;
}

void writeRecipe(const Program &program, const QByteArray &steps)
{
    program.folder.write("t.csv", customers());
    program.folder.write("r.json", R"({"format": "riffle-recipe", "version": 1,
        "source": {"paths": ["t.csv"]}, "steps": [)"
                                       + steps + "]}");
}

} // namespace

class PrepareTest : public QObject
{
    Q_OBJECT

private slots:
    void preparesEveryKindOfColumn()
    {
        const Program program;
        program.folder.write("t.csv", customers());
        const Outcome outcome = runWords(program, "prepare t.csv -o out");
        VERIFY_SUCCESS(outcome);
        for (const char *said : {"id (a row id)", "remark (free text)", "10 rows with no label"})
            VERIFY_CONTAINS(outcome.out, said);
        QCOMPARE(python(program, R"(
e = export('out/load.py')
(X, y), (T, t) = e['load']('train'), e['load']('test')
print(*e['COLUMNS'], sep='|')
print(X.dtype, X.shape, T.shape, y.dtype, y.sum(), t.sum(), e['CLASSES'], e['ABOUT']['rows'])
print(abs(X[:, 8].mean()) < 1e-6, abs(X[:, 8].std() - 1) < 1e-6, set(X[:, 4:8].sum(1)), set(X[:, 9]))
)"),
                 "joined_year|joined_month|joined_day|joined_weekday|city=(missing)|city=Lima|"
                 "city=Oslo|city=Rome, IT|spend|member\n"
                 "float32 (40, 10) (10, 10) int64 8 2 {'churn': ['no', 'yes']} {'added': 0, "
                 "'filtered': 10, 'read': 60, 'set_aside': 0, 'test': 10, 'train': 40}\n"
                 "True True {1.0} {0.0, 1.0}");
    }

    void replaysToTheSameBytes()
    {
        const Program program;
        program.folder.write("t.csv", customers());
        VERIFY_SUCCESS(runWords(program, "prepare t.csv --split 60/20/20 -o a"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json --threads 1 --memory 64M -o b"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json --refit -o c"));
        for (const QString file : {"X_train.npy", "y_val.npy", "X_test.npy", "recipe.json"}) {
            QCOMPARE(program.read("b/" + file), program.read("a/" + file));
            QCOMPARE(program.read("c/" + file), program.read("a/" + file));
        }
    }

    void appliesARecipeToNewRows()
    {
        const Program program;
        program.folder.write("t.csv", customers());
        program.folder.write("new.csv", "member,spend,city,joined\n1,,7,\n0,,7,\n");
        VERIFY_SUCCESS(runWords(program, "prepare t.csv -o a"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json --input new.csv -o b"));
        QCOMPARE(python(program, R"(
X, y = export('b/load.py')['load']('test')
print(X.shape, y, abs(X[:, :9]).max() < 1e-6, X[:, 9])
)"),
                 "(2, 10) None True [1. 0.]");
    }

    void fitsOwnStepsOnTrainingRowsAndScalesOnce()
    {
        const Program program;
        writeRecipe(program, R"({"kind": "drop-missing", "settings": {"columns": ["churn"]}},
            {"kind": "fill", "settings": {"columns": ["spend"]}},
            {"kind": "scale", "settings": {"columns": ["spend"], "method": "minmax"}},
            {"kind": "one-hot", "settings": {"columns": ["remark"]}})");
        VERIFY_SUCCESS(runWords(program, "prepare r.json -o a"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json --refit -o b"));
        QCOMPARE(program.read("b/X_test.npy"), program.read("a/X_test.npy"));
        QCOMPARE(python(program, R"(
e = export('a/load.py')
spend = e['load']('train')[0][:, e['COLUMNS'].index('spend')]
print(e['ABOUT']['steps'][1]['kind'], spend.min(), spend.max(), sum('remark' in c for c in e['COLUMNS']))
)"),
                 "split 0.0 1.0 40");
    }

    void givesNewRowsAlone()
    {
        const Program program;
        program.folder.write("t.csv", "a,b,y\n1,2,3\n3,6,7\n1,2,3\n3,6,7\n");
        program.folder.write("bare.csv", "3,,7\n1,,3\n");
        program.folder.write("open.csv", "a,b,y\n3,6,\n");
        VERIFY_SUCCESS(runWords(program, "prepare t.csv --test t.csv -o a"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json --input bare.csv -o b"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json --input open.csv -o c"));
        QCOMPARE(python(program, R"(
for name in 'bc':
    X, y = export(name + '/load.py')['load']('test')
    print(X.tolist(), y)
print(export('a/load.py')['CLASSES'])
)"),
                 "[[1.0, 0.0], [-1.0, 0.0]] [1 0]\n[[1.0, 1.0]] None\n{'y': ['3', '7']}");
    }

    void takesEveryColumnOfALabelArray()
    {
        const Program program;
        program.folder.write("t.csv", "x,label1,label2\n5,0,1\n7,1,0\n8,0,1\n2,1,0\n");
        VERIFY_SUCCESS(runWords(program, "prepare t.csv --split 100 -o a"));
        QCOMPARE(python(program, "print(*(a.shape for a in export('a/load.py')['load']()))"),
                 "(4, 1) (4, 2)");
    }

    void guessesNoConstantOrJoinedLabel()
    {
        const Program program;
        program.folder.write("u.csv", "member,fee,site\n0,5,1\n1,9,1\n");
        writeRecipe(
            program,
            R"({"kind": "join", "settings": {"file": {"paths": ["u.csv"]}, "on": ["member"]}})");
        VERIFY_CONTAINS(runWords(program, "prepare u.csv --dry-run").out, "The label is fee");
        VERIFY_CONTAINS(runWords(program, "prepare r.json --dry-run").out, "The label is churn");
    }

    void takesSettingsAsPeopleWriteThem()
    {
        const Program program;
        writeRecipe(program, R"({"kind": "filter", "settings": {"column": "member", "value": 1}},
            {"kind": "sample", "settings": {"percent": 10}})");
        VERIFY_SUCCESS(runWords(program, "run r.json -o few.csv"));
        QCOMPARE(program.read("few.csv").count('\n'), 4);
    }

    void namesTheFileThatIsInTheWay()
    {
        const Program program;
        program.folder.write("t.csv", customers());
        program.folder.write("a_load.py", "");
        VERIFY_CONTAINS(runWords(program, "prepare t.csv -o a.h5").err, "a_load.py");
    }

    void writesTheSameNumbersInEveryPreset()
    {
        const Program program;
        program.folder.write("t.csv", customers());
        for (const QString preset : {"numpy", "csv", "libsvm", "weka", "samoa"})
            VERIFY_SUCCESS(
                runWords(program, "prepare t.csv --seed 3 --preset " + preset + " -o " + preset));
        VERIFY_SUCCESS(runWords(program, "prepare t.csv --seed 3 -o t.h5"));
        VERIFY_SUCCESS(runWords(program, "prepare t.csv --seed 3 -o s.sqlite"));
        VERIFY_SUCCESS(runWords(program, "convert samoa/test.avro -o samoa.csv"));
        QCOMPARE(python(program, R"(
from scipy.io import arff
X, y = export('numpy/load.py')['load']('test')
for path in 'csv/load.py', 'libsvm/load.py', 't_load.py', 's_load.py':
    A, b = export(path)['load']('test')
    np.testing.assert_array_equal(A.toarray() if 'svm' in path else A, X)
    np.testing.assert_array_equal(b, y)
for rows in arff.loadarff('weka/test.arff')[0].tolist(), \
        np.loadtxt('samoa.csv', 'S40', delimiter=',', skiprows=1).tolist():
    np.testing.assert_allclose(np.float32([row[:-1] for row in rows]), X, 1e-6)
    print([row[-1] for row in rows] == [[b'no', b'yes'][i] for i in y])
)"),
                 "True\nTrue");
    }

    void scalesAsScikitLearnDoes()
    {
        const Program program;
        python(program, R"(
from sklearn.datasets import dump_svmlight_file
r = np.random.default_rng(1)
X = np.c_[r.normal(5, 3, 999), 1e10 + r.normal(size=999), r.integers(-9, 9, 999), np.full(999, .1)]
np.savetxt('d.csv', np.c_[X, r.random(999), r.normal(size=999)], '%.17g', ',', header='a,b,c,d,w,y',
           comments='')
dump_svmlight_file(r.normal(size=(200, 6)) * (r.random((200, 6)) < .7), r.integers(0, 2, 200),
                   's.svm', zero_based=False)
)");
        const QString asGiven = " --no-shuffle --split 100 -o ";
        for (const QString method : {"standard", "minmax", "maxabs", "robust"}) {
            VERIFY_SUCCESS(
                runWords(program, "prepare d.csv --drop w --scale " + method + asGiven + method));
            VERIFY_SUCCESS(
                runWords(program, "prepare s.svm --scale " + method + asGiven + "s" + method));
        }
        VERIFY_SUCCESS(runWords(program, "prepare d.csv --weight w" + asGiven + "weighted"));
        QCOMPARE(python(program, R"(
from sklearn.datasets import load_svmlight_file
from sklearn.preprocessing import *
D, S = np.loadtxt('d.csv', delimiter=',', skiprows=1), load_svmlight_file('s.svm')[0]
X = D[:, :4] - [0, 1e10, 0, 0]  # Exact, and spares scikit-learn its own rounding.
def same(folder, expected):
    got = export(folder + '/load.py')['load']()[0]
    if folder in ('sstandard', 'smaxabs', 'srobust'):
        got, expected = got.toarray(), expected.toarray()
    np.testing.assert_allclose(got, expected, 2e-7, 2e-6 if folder == 'robust' else 1e-12)
    print(folder, end=' ')
same('standard', StandardScaler().fit_transform(X))
same('weighted', StandardScaler().fit(X, sample_weight=D[:, 4]).transform(X))
same('minmax', MinMaxScaler().fit_transform(X))
same('maxabs', MaxAbsScaler().fit_transform(D[:, :4]))
same('robust', RobustScaler().fit_transform(X))
same('sstandard', StandardScaler(with_mean=False).fit_transform(S))
same('smaxabs', MaxAbsScaler().fit_transform(S))
same('srobust', RobustScaler(with_centering=False).fit_transform(S))
print((np.load('weighted/w_train.npy') == np.float32(D[:, 4])).all())
)"),
                 "standard weighted minmax maxabs robust sstandard smaxabs srobust True");
    }

    void warnsOfLeaksAndOfAnOrderThatStays()
    {
        const Program program;
        QByteArray csv = "a,b,noise,total\n";
        for (int row = 0; row < 70'000; ++row) {
            const int b = row * 37 % 1009;
            csv += QStringLiteral("%1,%2,%3,%4\n")
                       .arg(row / 9)
                       .arg(b)
                       .arg(row % 7)
                       .arg(row / 9 + b)
                       .toUtf8();
        }
        program.folder.write("t.csv", csv);
        const Outcome usual = runWords(program, "prepare t.csv -o out");
        VERIFY_SUCCESS(usual);
        for (const char *said : {"a + b = total", "rows sampled", "--drop a,b"})
            VERIFY_CONTAINS(usual.err, said);
        QVERIFY(!usual.err.contains("sorted"));
        QCOMPARE(runWords(program, "prepare t.csv --drop b --dry-run").err, "");
        const Outcome kept =
            runWords(program, "prepare t.csv --drop b --no-shuffle --dry-run --json");
        VERIFY_CONTAINS(kept.err, "sorted by a");
        QCOMPARE(kept.object().value("findings")[0]["kind"], "ordered");
    }

    void readsARecipesSourceWithTheOptionsGiven()
    {
        const Program program;
        writeRecipe(program, "");
        VERIFY_CONTAINS(runWords(program, "prepare r.json --rename city=town --dry-run").out,
                        "One-hot encode town");
    }

    void saysWhyARobustScalerCannotBeUpdated()
    {
        const Program program;
        program.folder.write("t.csv", customers());
        VERIFY_SUCCESS(runWords(program, "prepare t.csv --scale robust -o a"));
        const Outcome outcome = runWords(program, "run a/recipe.json --update -o b");
        QCOMPARE(outcome.code, 2);
        VERIFY_CONTAINS(outcome.err, "without the rows that it was fitted on");
        VERIFY_CONTAINS(outcome.err, "--refit");
    }

    void stops_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *csv, const char *words, const char *message) {
            QTest::newRow(message) << QByteArray(csv) << words << message;
        };
        row("x,y\n1,a\n2,a\n3,b\n", " --test test.csv", "no training row has: “c”");
        row("x,y\n1,a\n2,a\nlost,b\n4,b\n", "", "numbers but for 1 cell");
        row("x,y\n1e39,a\n2,a\n", "", "too large for float32");
        row("v,y\n\"[0.5, 1]\",a\n\"[2, -1e3, 4]\",a\n", "", "differ in length");
        row("y\n1\n2\n", "", "no features");
        row("x,w,y\n1,-1,a\n2,1,a\n", " --weight w", "none negative or missing");
        row("t,y\nsome words,a\nmore words,a\n", " --preset csv", "cannot hold sparse");
    }

    void stops()
    {
        QFETCH(QByteArray, csv);
        QFETCH(QString, words);
        QFETCH(QString, message);
        const Program program;
        program.folder.write("t.csv", csv);
        program.folder.write("test.csv", "x,y\n1,a.\n2,c\n");
        const Outcome outcome = runWords(program, "prepare t.csv -o out" + words);
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(program.folder.entries(), QStringList({"t.csv", "test.csv"}));
    }

    void replacesOnlyItsOwnFiles()
    {
        const Program program;
        program.folder.write("out/train.csv", customers());
        QCOMPARE(runWords(program, "prepare out/train.csv -o out").code, 1);
        QCOMPARE(runWords(program, "prepare out/train.csv --preset csv --force -o out").code, 2);
        VERIFY_SUCCESS(runWords(program, "prepare out/train.csv --force -o out"));
        VERIFY_SUCCESS(runWords(program, "prepare out/train.csv --split 100 --force -o out"));
        QCOMPARE(
            QDir(program.folder.filePath("out"))
                .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
            QStringList({"load.py", "recipe.json", "train.csv", "X_train.npy", "y_train.npy"}));
        QCOMPARE(program.read("out/train.csv"), customers());
    }

    void trainsModelsOnPublicData()
    {
        REQUIRE_REAL_DATA();
        const Program program;
        VERIFY_SUCCESS(program.run({"prepare", realData("uci/adult.data"), "--test",
                                    realData("uci/adult.test"), "-o", "adult"}));
        VERIFY_SUCCESS(program.run(
            {"prepare", realData("uci/SMSSpamCollection"), "--seed", "1", "-o", "sms"}));
        QCOMPARE(python(program, R"(
from sklearn.linear_model import LogisticRegression
for name, least in ('adult', .84), ('sms', .96):
    load = export(name + '/load.py')['load']
    X, y = load('test')
    print(len(y), LogisticRegression(solver='liblinear').fit(*load()).score(X, y) >= least)
)"),
                 "16281 True\n1115 True");
    }
};

RIFFLE_TEST(PrepareTest)
#include "prepare_test.moc"

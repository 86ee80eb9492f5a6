#include "support/suite.h"
#include "training/exports.h"

using namespace riffle::test;

/// Exports of images and arrays, in the forms that they come in.
class TensorsTest : public QObject
{
    Q_OBJECT

private slots:
    void scalesFlattenedImagesAsAWhole()
    {
        const Program program;
        python(program, R"(
r = np.random.default_rng(1)
X = (r.integers(0, 256, (300, 4, 4)).repeat(2, 1).repeat(2, 2)).reshape(300, 64)
X[:, 0], X[:, 1], y = 0, X[:, 1] > 200, np.arange(300) % 30
for name, table in dict(first=np.c_[y, X], last=np.c_[X, y], bare=X,
                        noise=np.c_[r.integers(0, 256, X.shape), y]).items():
    np.savetxt(name + '.csv', table, '%d', ',')
)");
        const QString asGiven = " --no-shuffle --split 100 -o ";
        for (const QString name : {"first", "last", "bare", "noise"})
            VERIFY_SUCCESS(runWords(program, "prepare " + name + ".csv" + asGiven + name));
        VERIFY_SUCCESS(runWords(program, "prepare last.csv --scale standard" + asGiven + "z"));
        VERIFY_SUCCESS(runWords(program, "prepare last.csv --scale-each" + asGiven + "each"));
        QCOMPARE(python(program, R"(
P = np.loadtxt('bare.csv', delimiter=',')
def load(name): return export(name + '/load.py')['load']()
for name in 'first', 'last', 'bare':
    X, y = load(name)
    print(np.allclose(X, P / 255), y is not None and (y.dtype, y.max()))
print(np.allclose(load('z')[0], (P - P.mean()) / P.std(), atol=1e-6), load('each')[0][:, 1].max(),
      np.allclose(load('noise')[0].std(0), 1))
)"),
                 "True (dtype('int64'), 29)\nTrue (dtype('int64'), 29)\nTrue False\nTrue 1.0 True");
    }

    void findsTheExtremesOfImagesWhereverTheyAre()
    {
        const Program program;
        python(program, R"(
X = np.random.default_rng(1).integers(10, 200, (3000, 28, 28), 'u1')
late, early = X.copy(), X.copy()
late[-1, 0, 0], early[0, 0, :2] = 250, (0, 255)
for name, images in dict(late=late, early=early).items():
    np.savez_compressed(name, x=images, y=np.arange(3000) % 10)
)");
        const QString asGiven = " --no-shuffle -o ";
        VERIFY_SUCCESS(runWords(program, "prepare late.npz --test early.npz" + asGiven + "late"));
        VERIFY_SUCCESS(runWords(program, "prepare early.npz --test late.npz" + asGiven + "early"));
        QCOMPARE(python(program, R"(
late, early = (np.load(name + '.npz')['x'].reshape(3000, -1) * 1.0 for name in ('late', 'early'))
print(np.allclose(np.load('late/X_train.npy'), (late - 10) / 240),
      np.allclose(np.load('late/X_test.npy'), (early - 10) / 240),
      np.allclose(np.load('early/X_train.npy'), early / 255))
)"),
                 "True True True");
    }

    void readsListsOfNumbersAsTensors()
    {
        const Program program;
        program.folder.write("t.jsonl",
                             R"({"v": [1, 2.5], "m": [[1, 2], [3, 4]], "tags": [1], "y": "a"}
{"v": [3, null], "m": [[5, 6], [7, 8]], "tags": [2, 3], "y": "b"}
{"m": [[0, 0], [0, -1e1]], "tags": [], "y": "a"}
{"v": [5, 0.5], "m": [[1, 1], [1, 1]], "tags": [4], "y": "b"}
)");
        program.folder.write("t.csv", "v,y\n[1.  2.5],a\n\"[ 3.\n -4.]\",a\n");
        program.folder.write("new.csv", "v,y\n[1 2],a\n[1 2 3],a\n");
        const QString asGiven = " --no-shuffle --split 100 --scale none -o ";
        VERIFY_SUCCESS(runWords(program, "prepare t.jsonl" + asGiven + "a"));
        VERIFY_SUCCESS(runWords(program, "run a/recipe.json -o again"));
        QCOMPARE(program.read("again/X_train.npy"), program.read("a/X_train.npy"));
        VERIFY_SUCCESS(runWords(program, "prepare t.csv" + asGiven + "b"));
        program.folder.write("batch", runWords(program, "batches t.csv --shuffle none").out);
        QCOMPARE(python(program, R"(
a = export('a/load.py')
print(a['ABOUT']['shapes'], a['load']()[0][1:3].tolist())
print(export('b/load.py')['load']()[0].tolist(), np.load('batch').tolist())
)"),
                 "{'m': [2, 2], 'v': [2]} [[3.0, 1.5, 5.0, 6.0, 7.0, 8.0], [3.0, 1.5, 0.0, 0.0, "
                 "0.0, -10.0]]\n"
                 "[[1.0, 2.5], [3.0, -4.0]] [[1.0, 2.5], [3.0, -4.0]]");
        VERIFY_CONTAINS(runWords(program, "run b/recipe.json --input new.csv -o c").err,
                        "“[1 2 3]” is no list of 2 numbers");
        VERIFY_SUCCESS(runWords(program, "prepare t.jsonl --drop m" + asGiven + "d"));
        VERIFY_SUCCESS(runWords(program, "run d/recipe.json --input t.csv -o e"));
    }

    void readsListsHoweverTheirNumbersAreSpelled()
    {
        const Program program;
        python(program, R"(
import json
r = np.random.default_rng(1)
spellings = ['{:.3f}', '{!r}', ' {:.6f}', '{:.18e}', '{:+.0f}', '{:g}']
lists = [','.join(r.choice(spellings).format(x) for x in (r.normal(size=3) * 10.0 ** r.integers(-9, 9)).tolist())
         for _ in range(30000)]
np.save('wanted', [[float(x) for x in row.split(',')] for row in lists])
for name, rows in dict(good=lists, gap=[*lists, None], uneven=['1,2', '3,4,5,6', *lists], hole=['1,,2,3']).items():
    open(name + '.csv', 'w').write('id,v\n' + ''.join(f'{i},"[{row}]"\n' if row else f'{i},\n' for i, row in enumerate(rows)))
    json.dump(dict(format='riffle-recipe', version=1, source=dict(paths=[name + '.csv']), output=dict(path=name + '.npy'),
                   steps=[dict(kind='keep', settings=dict(columns=['v'])),
                          dict(kind='tensor', settings=dict(column='v', shape='3'))]), open(name + '.json', 'w'))
)");
        VERIFY_SUCCESS(runWords(program, "run good.json"));
        QCOMPARE(python(program, "print((np.load('good.npy') == np.load('wanted.npy')).all())"),
                 "True");
        VERIFY_CONTAINS(runWords(program, "run gap.json").err, "has 1 missing cell");
        for (const QString name : {"uneven", "hole"})
            VERIFY_CONTAINS(runWords(program, "run " + name + ".json").err,
                            "is no list of 3 numbers");
    }

    void takesTheArraysOfAnNpz()
    {
        const Program program;
        python(program, R"(
X, y = np.arange(40, dtype='u1').reshape(10, 2, 2), np.arange(10) % 2
arrays = dict(x_train=X[:7], y_train=y[:7], x_test=X[7:], y_test=y[7:])
np.savez('k.npz', **arrays)
np.savez('odd.npz', a=X[:7], b=y[:7], c=X[7:], d=y[7:])
for name, array in arrays.items():
    np.save(name, array)
)");
        for (const QString words :
             {"k.npz", "k.npz --member x_train --test-member x_test",
              "k.npz --member x_train --label-file y_train --test-member x_test",
              "odd.npz --member a --label-file b --test-member c --test-label-file d",
              "x_train.npy --test x_test.npy"}) {
            VERIFY_SUCCESS(runWords(program, "prepare " + words + " --force -o out"));
            QCOMPARE(python(program, "X, y = export('out/load.py')['load']('test')\nprint(X.shape, "
                                     "round(X[0, 0] * 27), y)"),
                     "(3, 4) 28 [1 0 1]");
            VERIFY_CONTAINS(runWords(program, "check " + words).out, "with the label “label”");
        }
        VERIFY_CONTAINS(runWords(program, "prepare k.npz --split 70/30 --dry-run").out,
                        "Write 7 rows");
    }
};

RIFFLE_TEST(TensorsTest)
#include "tensors_test.moc"

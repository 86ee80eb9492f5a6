#include "recipe/pipeline.h"
#include "recipe/runner.h"
#include "steps/budget.h"
#include "support/files.h"
#include "support/suite.h"
#include "support/tables.h"

#include <QJsonArray>

#include <random>
#include <sqlite3.h>

using namespace riffle;
using namespace riffle::test;

namespace riffle::test {

QByteArray asCsv(const QString &header, const Rows &rows, char delimiter)
{
    QString text = QString(header).replace(u',', QLatin1Char(delimiter)) + u'\n';
    for (QStringList row : rows) {
        for (QString &cell : row) {
            if (cell == none)
                cell.clear();
            else if (cell.contains(u'"'))
                cell = u'"' + cell.replace("\"", "\"\"") + u'"';
        }
        text += row.join(QLatin1Char(delimiter)) + u'\n';
    }
    return text.toUtf8();
}

/// The reference that joins are compared with.
class Sqlite
{
public:
    Sqlite() { sqlite3_open(":memory:", &m_database); }
    Sqlite(const Sqlite &) = delete;
    ~Sqlite() { sqlite3_close(m_database); }

    Rows query(const QString &sql)
    {
        Rows rows;
        const auto addRow = [](void *all, int count, char **cells, char **) {
            QStringList &row = static_cast<Rows *>(all)->emplace_back();
            for (int i = 0; i < count; ++i)
                row << (cells[i] ? QString::fromUtf8(cells[i]) : none);
            return 0;
        };
        if (sqlite3_exec(m_database, qUtf8Printable(sql), addRow, &rows, nullptr) != SQLITE_OK)
            qFatal("%s", sqlite3_errmsg(m_database));
        return rows;
    }

    void addTable(const QString &name, const QString &header, const Rows &rows)
    {
        QString sql = "create table " + name + "(" + header + "); begin;";
        for (const QStringList &row : rows)
            sql += "insert into " + name + " values('" + row.join(u"','") + "');";
        query(sql.replace("'" + none + "'", "null") + "commit; create index " + name + "_keys on "
              + name + "(n, t)");
    }

private:
    sqlite3 *m_database = nullptr;
};

enum class Keys : std::uint8_t { Rising, Unordered, LateRepeat, Random, OneFrequent };

/// Rows of a value, a number and a text; the last two are the key.
Rows madeRows(Keys keys, int count, std::mt19937 &random)
{
    const bool aligned = keys != Keys::Random && keys != Keys::OneFrequent;
    Rows rows;
    for (int row = 0; row < count; ++row) {
        int key = aligned ? row : int(random() % unsigned(count));
        if (keys == Keys::Unordered || keys == Keys::LateRepeat)
            key = keys == Keys::LateRepeat && row == count - 1 ? 0 : row * 7919 % 100003;
        if (keys == Keys::OneFrequent && (count > 1000 ? row % 2 == 0 : row < 3))
            key = 1;
        const bool missing = !aligned && random() % 20 == 0;
        const QString value = random() % 9 == 0 ? "a,\"b\";\nc" : "v" + QString::number(random());
        rows << QStringList{value, missing ? none : QString::number(key / 2),
                            key % 2 ? "odd" : "e\"ven"};
    }
    return rows;
}

Step joinWith(const QString &path, const QStringList &on, const QString &how = "inner")
{
    return {
        "join",
        {{"file", fileSetting({{path}})}, {"on", QJsonArray::fromStringList(on)}, {"how", how}}};
}

Rows rowsIn(const QString &path)
{
    Job job;
    return test::rowsOf(*openSource({{path}, {.header = true}}, job), Cells::Texts);
}

} // namespace riffle::test

Q_DECLARE_METATYPE(Keys)

class JoinTest : public QObject
{
    Q_OBJECT

    struct Joined
    {
        RunReport report;
        QByteArray text;
    };

    static Joined joined(const QByteArray &left, const QByteArray &right,
                         const QString &how = "inner")
    {
        const test::Folder folder;
        Job job(2);
        const Step join = joinWith(folder.write("b.csv", right), {"k"}, how);
        const RunReport report = runRecipe({.source = {{folder.write("a.csv", left)}},
                                            .steps = {join},
                                            .output = {folder.filePath("o.csv")}},
                                           job);
        return {report, test::contentOf(folder.filePath("o.csv"))};
    }

private slots:
    void equalsSqlite_data()
    {
        QTest::addColumn<Keys>("keys");
        QTest::addColumn<int>("leftRows");
        QTest::addColumn<int>("rightRows");
        QTest::addColumn<bool>("lockstep");
        QTest::newRow("aligned and rising") << Keys::Rising << 3000 << 3000 << true;
        QTest::newRow("aligned in no order") << Keys::Unordered << 3000 << 3000 << true;
        QTest::newRow("aligned, but a late key repeats")
            << Keys::LateRepeat << 22000 << 22000 << false;
        QTest::newRow("aligned, but one ends early") << Keys::Rising << 3000 << 2999 << false;
        QTest::newRow("repeated and missing keys") << Keys::Random << 12000 << 16000 << false;
        QTest::newRow("short right side") << Keys::Random << 4000 << 30 << false;
        QTest::newRow("one very frequent key") << Keys::OneFrequent << 50 << 8000 << false;
        QTest::newRow("empty right side") << Keys::Random << 40 << 0 << false;
        QTest::newRow("empty left side") << Keys::Random << 0 << 40 << false;
    }
    void equalsSqlite()
    {
        QFETCH(Keys, keys);
        QFETCH(int, leftRows);
        QFETCH(int, rightRows);
        QFETCH(bool, lockstep);
        static std::mt19937 random(1);
        const Rows left = madeRows(keys, leftRows, random);
        const Rows right = madeRows(keys, rightRows, random);
        Sqlite sqlite;
        sqlite.addTable("a", "x,n,t", left);
        sqlite.addTable("b", "y,n,t", right);
        const auto matchedIn = [&](const QString &table) {
            const QString count = "select count(distinct %1.rowid) from a join b using (n, t)";
            return sqlite.query(count.arg(table))[0][0].toULongLong();
        };

        const test::Folder folder;
        const QString out = folder.filePath("o.csv");
        for (const QString how : {"inner", "left", "full"}) {
            const Rows expected =
                sqlite.query("select x, n, t, y from a " + how
                             + " join b using (n, t) order by a.rowid nulls last, b.rowid");
            // With one delimiter lines are copied, and with two they are taken apart.
            for (const char delimiter : {',', ';'}) {
                const test::Budget budget(std::size_t(1) << (10 + random() % 3 * 8));
                Job job(1 + random() % 3);
                const RunReport run = runRecipe(
                    {.source = {{folder.write("a.csv", asCsv("x,n,t", left, ','))},
                                {.header = true}},
                     .steps = {joinWith(folder.write("b.csv", asCsv("y,n,t", right, delimiter)),
                                        {"n", "t"}, how)},
                     .output = {.path = out, .options = {.overwrite = true}}},
                    job);
                QCOMPARE(rowsIn(out), expected);
                QCOMPARE(run.joins.at(0).rows, std::uint64_t(expected.size()));
                QCOMPARE(run.joins[0].inLockstep, lockstep);
                if (how == u"left") {
                    QCOMPARE(run.joins[0].left.matched, matchedIn("a"));
                    QCOMPARE(run.joins[0].right.matched, matchedIn("b"));
                }
            }
        }
    }

    void smallCases_data()
    {
        QTest::addColumn<QString>("how");
        QTest::addColumn<QByteArray>("left");
        QTest::addColumn<QByteArray>("right");
        QTest::addColumn<QByteArray>("result");
        const auto row = [](const char *name, const QString &how, const QByteArray &left,
                            const QByteArray &right, const QByteArray &result) {
            QTest::newRow(name) << how << left << right << result;
        };
        row("blank keys, inner", "inner", "k,a\n,p\n,q\n1,r\n", "k,b\n,s\n1,t\n", "k,a,b\n1,r,t\n");
        row("blank keys, left", "left", "k,a\n,p\n,q\n1,r\n", "k,b\n,s\n1,t\n",
            "k,a,b\n,p,\n,q,\n1,r,t\n");
        row("blank keys in the same row", "inner", "k,a\n,p\n1,r\n", "k,b\n,s\n1,t\n",
            "k,a,b\n1,r,t\n");
        row("one name on both sides", "inner", "k,v\n1,L\n", "k,v\n1,R\n", "k,v,v_2\n1,L,R\n");
        row("keys sorted as numbers", "inner", "k,a\n8,p\n9,q\n10,r\n", "k,b\n9,s\n10,t\n",
            "k,a,b\n9,q,s\n10,r,t\n");
        row("keys sorted as text", "inner", "k,a\n10,r\n8,p\n9,q\n", "k,b\n9,s\n10,t\n",
            "k,a,b\n10,r,t\n9,q,s\n");
        row("integers with reals", "full", "k,a\n2,p\n9007199254740993,q\n",
            "k,b\n9007199254740992.0,s\n2.0,t\n",
            "k,a,b\n2,p,t\n9007199254740993,q,\n9007199254740992.0,,s\n");
        row("dates with times", "inner", "k,a\n2020-01-02,p\n",
            "k,b\n2020-01-02 08:00:00,s\n2020-01-02 00:00:00,t\n", "k,a,b\n2020-01-02,p,t\n");
        row("key in the middle", "left", "a,k\n1.50,1\n2,2\n", "b,k,c\n\"x,\"\"y\",1,007\n",
            "a,k,b,c\n1.50,1,\"x,\"\"y\",007\n2,2,,\n");
        row("nothing but keys", "inner", "k,a\n1,p\n2,q\n", "k\n2\n", "k,a\n2,q\n");
        row("trailing separators", "inner", "k,a,\n1,p,\n2,q,\n", "k,b,\n2,s,\n3,t,\n",
            "k,a,b\n2,q,s\n");
        row("line ends differ", "inner", "k,a\r\n1,p\r\n2,q\r\n", "k,b\n2,s\n", "k,a,b\n2,q,s\n");
    }
    void smallCases()
    {
        QFETCH(QString, how);
        QFETCH(QByteArray, left);
        QFETCH(QByteArray, right);
        QFETCH(QByteArray, result);
        QCOMPARE(joined(left, right, how).text, result);
    }

    void keysThatNearlyMatchArePointedOut()
    {
        const RunReport run =
            joined("k,a\nx,1\n007,2\n\" y \",3\n2.50,4\nz,5\n70,6\n", "k,b\n7,1\nx,2\ny,3\n2.5,4\n")
                .report;
        QCOMPARE(run.rowsWritten, 1U);
        QCOMPARE(run.rowsFiltered, 5U);
        QCOMPARE(run.joins.at(0).nearMisses, 3U);
        VERIFY_CONTAINS(run.notes.last().text, "007");
    }

    void lateTextInTheOtherFilesKeysIsNoLoss()
    {
        const QByteArray right = "k,b\n" + QByteArray("51,s\n").repeated(300'000) + "K51,t\n7,u\n";
        QCOMPARE(joined("k,a\n7,p\n8,q\n", right).text, "k,a,b\n7,p,u\n");
    }

    void resultRevisesItsTypesWithItsFiles()
    {
        const test::Folder folder;
        const QString right =
            folder.write("b.csv", "k,b\n" + QByteArray("51,1\n").repeated(300'000) + "7,2.5\n");
        for (const QList<Step> &then : {QList<Step>{}, QList<Step>{{"shuffle"}}}) {
            Job job;
            Pipeline pipeline({.steps = QList<Step>{joinWith(right, {"k"})} + then},
                              openSource({{folder.write("a.csv", "k,a\n7,p\n")}}, job));
            const auto result = pipeline.attempt(job).result();
            QCOMPARE(test::rowsOf(*result), Rows({{"7", "p", "2.5"}}));
            QCOMPARE(test::columnsOf(*result).last(), "b:real");
        }
    }

    void joinedRowsSurviveAShuffle()
    {
        const test::Folder folder;
        const QString left = folder.write("a.csv", "a,k\n\"p,q\",1\nr,2\ns,3\n");
        const QString right = folder.write("b.csv", "b,k,c\n,1,5\nz,4,6\n\"x\"\"\",3,\n");
        const Rows matched{
            {"p,q", "1", none, "5"}, {"r", "2", none, none}, {"s", "3", "x\"", none}};
        for (const QString how : {"left", "full"}) {
            Job job;
            Pipeline pipeline({.steps = {joinWith(right, {"k"}, how), {"shuffle"}}},
                              openSource({{left}}, job));
            Rows rows = test::rowsOf(*pipeline.settled(job).result());
            std::ranges::sort(rows, {}, [](const QStringList &row) { return row[1]; });
            QCOMPARE(rows, how == u"left" ? matched : matched + Rows({{none, "4", "z", "6"}}));
        }
    }

    void unmatchedTensorsAreMissing()
    {
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(std::int64_t(2 * row));
            batch.column(1).elements.append(std::string(2, char(row + 1)));
            batch.column(1).missing.append(0);
        };
        const Schema images{
            {{"k", Type::Integer},
             {.name = "t", .type = Type::Tensor, .shape = {2}, .element = Element::U8}}};
        const test::Folder folder;
        Job job;
        Step join = joinWith("images", {"k"}, "left");
        const auto open = [&](const QJsonObject &) {
            return std::make_shared<test::MadeSource>(images, 2, makeRow);
        };
        const auto result =
            applyStep(join, openSource({{folder.write("a.csv", "k\n0\n1\n2\n")}}, job),
                      {.job = job, .open = open});
        QCOMPARE(test::rowsOf(*result), Rows({{"0", "[1,1]"}, {"1", none}, {"2", "[2,2]"}}));
    }
};

RIFFLE_TEST(JoinTest)
#include "join_test.moc"

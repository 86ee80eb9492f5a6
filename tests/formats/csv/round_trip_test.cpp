#include "formats/csv/csv_writer.h"
#include "formats/csv/text_file.h"

#include <random>

namespace riffle::test {

class TextRoundTripTest : public QObject
{
    Q_OBJECT

    using Random = std::mt19937;

    struct Style
    {
        char delimiter;
        char quote;
        bool backslashes;
        bool quoteAll;
        bool padded;
        const char *lineEnd;
    };

    template<typename T>
    static T oneOf(std::initializer_list<T> choices, Random &random)
    {
        return choices.begin()[random() % choices.size()];
    }

    /// The first column numbers the rows; the others hold whatever could be taken for structure.
    static Rows anyTable(Random &random)
    {
        Rows rows(qsizetype(1 + random() % 150));
        const auto columns = 1 + random() % 4;
        for (qsizetype row = 0; row < rows.size(); ++row) {
            rows[row] << QString::number(row);
            for (unsigned column = 0; column < columns; ++column) {
                QString cell = "x";
                for (auto parts = random() % oneOf({3, 8, 90}, random); parts > 0; --parts)
                    cell.insert(qsizetype(random() % 2) * cell.size(),
                                oneOf({"a", "é", " ", ",", ";", "\t", "|", "\"", "'", "\\", "\n",
                                       "\r\n", "7"},
                                      random));
                rows[row] << cell;
            }
        }
        return rows;
    }

    static QByteArray written(const Rows &rows, const Style &style)
    {
        const QString quote(QLatin1Char(style.quote));
        QString text;
        for (const QStringList &row : rows) {
            QStringList cells;
            for (QString cell : row) {
                const bool plain =
                    std::ranges::all_of(cell, [](QChar c) { return c.isLetterOrNumber(); });
                if (style.backslashes)
                    cell.replace("\\", "\\\\");
                cell.replace(quote, (style.backslashes ? "\\" : quote) + quote);
                cells << (plain && !style.quoteAll ? cell : quote + cell + quote);
            }
            text += cells.join(QLatin1Char(style.delimiter) + QString(style.padded ? "  " : ""))
                    + style.lineEnd;
        }
        return text.toUtf8();
    }

    static QByteArray exported(Source &source, const QString &name,
                               const WriteOptions &options = {})
    {
        const Folder folder;
        Job job;
        csv::write(source, folder.filePath(name), name.endsWith(u".tsv") ? '\t' : ',', options,
                   job);
        return contentOf(folder.filePath(name));
    }

private slots:
    void anyTableReadsBackInAnyDialect()
    {
        for (unsigned seed = 0; seed < 300; ++seed) {
            Random random(seed);
            const Rows rows = anyTable(random);
            const Style style{oneOf({',', ';', '\t', '|', ' '}, random),
                              oneOf({'"', '\''}, random),
                              random() % 4 == 0,
                              random() % 4 == 0,
                              random() % 4 == 0,
                              oneOf({"\n", "\r\n", "\r"}, random)};
            const ReadOptions options{.delimiter = style.delimiter,
                                      .quote = style.quote,
                                      .backslashEscapes = style.backslashes,
                                      .header = true,
                                      .skip = 0};
            const QByteArray text =
                written(Rows{QStringList(rows[0].size(), "name")} + rows, style);
            const TextFile file(text, options, oneOf<std::size_t>({13, 64, 1000, 0}, random));
            QVERIFY2(file.rows(Cells::Texts, 1 + random() % 4) == rows,
                     qPrintable(QString::number(seed)));
        }
    }

    void whatWeWriteReadsBackWithNoOptions()
    {
        for (unsigned seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const Rows rows = anyTable(random);
            const QByteArray text = written(Rows{QStringList(rows[0].size(), "name")} + rows,
                                            {';', '"', false, false, false, "\n"});
            const TextFile file(exported(*TextFile(text).source, seed % 2 ? "out.csv" : "out.tsv"));
            QVERIFY2(file.rows(Cells::Texts) == rows, qPrintable(QString::number(seed)));
        }
    }

    void cellsKeepTheirSpelling()
    {
        const TextFile file("\"a\";b;c\r\n1,50;NA;007\r\n?;2;\"\"\r\n");
        QCOMPARE(exported(*file.source, "out.csv"), "a,b,c\n\"1,50\",NA,007\n?,2,\"\"\n");
        QCOMPARE(exported(*file.source, "out.csv", {.keepLayout = true}),
                 "\"a\";b;c\r\n1,50;NA;007\r\n?;2;\"\"\r\n");
        QCOMPARE(exported(*file.source, "out.tsv", {.keepLayout = true}),
                 "a\tb\tc\r\n1,50\tNA\t007\r\n?\t2\t\"\"\r\n");
    }

    void missingTextsOutliveTheQuotesThatShowedThem()
    {
        for (const char *text : {"k,v\n1,\"a\"\n2,NA\n", "k,v\n\"1\",\"a\"\n\"2\",\"\"\n"}) {
            for (const char *name : {"out.csv", "out.tsv"})
                QCOMPARE(joined(TextFile(exported(*TextFile(text).source, name)).rows()),
                         "1|a / 2|∅");
        }
    }

    void aRowOfMissingCellsSurvives()
    {
        const TextFile file("a,b\n0,0\n1,2\n", {.missing = {"0"}});
        QCOMPARE(joined(TextFile(exported(*file.source, "out.csv")).rows()), "∅|∅ / 1|2");
    }
};

RIFFLE_TEST(TextRoundTripTest)

} // namespace riffle::test

#include "round_trip_test.moc"

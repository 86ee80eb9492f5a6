#include "core/integer_text.h"
#include "formats/csv/plain_cells.h"
#include "formats/text/escaping.h"
#include "formats/text/number_slots.h"
#include "support/suite.h"

#include <QRegularExpression>

#include <hwy/targets.h>

#include <random>

using namespace riffle;

/// The vector code for text, on every instruction set that this processor has.
class KernelsTest : public QObject
{
    Q_OBJECT

    std::mt19937 m_random{1};

    std::string drawn(std::string_view alphabet, std::size_t longest)
    {
        std::string text(m_random() % (longest + 1), ' ');
        for (char &c : text)
            c = alphabet[m_random() % alphabet.size()];
        return text;
    }

    static std::string escapedByHand(std::string_view text, Escaping escaping)
    {
        std::string escaped;
        for (const char c : text) {
            const std::size_t control =
                escaping.mark == '\\' ? std::string_view("\n\r\t").find(c) : 3;
            if (control < 3 || c == escaping.mark || c == escaping.quote)
                escaped += escaping.mark;
            escaped += control < 3 ? "nrt"[control] : c;
        }
        return escaped;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (std::int64_t rest = hwy::SupportedTargets(); rest != 0; rest &= rest - 1)
            QTest::newRow(hwy::TargetName(rest & -rest)) << qint64(rest & -rest);
    }
    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void escapesGoThereAndBack()
    {
        Bytes out(1000);
        for (int round = 0; round < 900; ++round) {
            const Escaping escaping =
                std::array<Escaping, 3>{{{}, {'\\', '\''}, {'"', '"'}}}[round % 3];
            const std::string plain = drawn(round % 2 ? "\\\"'\n\r\tn" : "plain text é\"\\\n", 200);
            const std::string escaped = escapedByHand(plain, escaping);

            // What only the caller can deal with is left to it.
            const std::string rareByte = escaping.mark == '\\' && round % 5 == 0 ? "\1\"" : "";
            const std::string toEscape = plain + rareByte;
            std::string_view rest = toEscape;
            QCOMPARE(std::string(out.data(), takeToEscape(rest, escaping, out.data())), escaped);
            QCOMPARE(std::string(rest), rareByte);

            const std::string rareEscape =
                std::string{escaping.mark, 'u', 'x'}.substr(0, round % 4);
            const std::string toUnescape = escaped + rareEscape;
            rest = toUnescape;
            QCOMPARE(std::string(out.data(), takeToUnescape(rest, escaping, out.data())), plain);
            QCOMPARE(std::string(rest), rareEscape);
        }
    }

    void integersOfEveryLengthAreSpelled()
    {
        std::vector<std::int64_t> values{INT64_MIN, INT64_MAX, 99'999'999, 100'000'000};
        for (std::int64_t four = 0; four < 10'000; ++four)
            values.insert(values.end(),
                          {four, -four * 10'001, std::int64_t(m_random()) << four % 32});
        std::array<char, 20> text{};
        for (const std::int64_t value : values)
            QCOMPARE(std::string(text.data(), putInteger(value, text.data())),
                     std::to_string(value));
    }

    void onlyPlainCellsAreCopied()
    {
        const QRegularExpression plain(R"(^(|[a-z0-9.-]([a-z0-9. -]*[a-z0-9.-])?)\z)");
        Bytes out(csv::longestPlainCell);
        int copied = 0;
        for (int round = 0; round < 3000; ++round) {
            const std::string text =
                round % 3 ? drawn("aaa111.- ,\"'#?\n\r\t", 4) : drawn("a1 ", 40);
            const std::string_view cell = text;
            const std::uint8_t missing = round % 2;
            const csv::SpelledColumn column{&cell, &missing};
            char *end = out.data();
            if (csv::putPlainCells({&column, 1}, 0, {',', ',', ',', ',', ','}, end) == 0) {
                QCOMPARE(end - out.data(), 0);
                continue;
            }
            ++copied;
            QVERIFY(plain.match(QString::fromStdString(text)).hasMatch()
                    && (missing || !text.empty()));
            QCOMPARE(std::string(out.data(), end), text + ',');
        }
        QVERIFY(copied > 0);
    }

    void onlyJsonNumbersKeepTheirSpelling()
    {
        const QRegularExpression number(R"(^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$)");
        Column reals;
        Column texts;
        for (int row = 0; row < 5000; ++row) {
            reals.appendReal(row % 10 ? 0.5
                                      : std::array{7.0, HUGE_VAL, Column::missingReal}[row % 3]);
            texts.appendText(row % 4 ? drawn("00119.-+eE,", 6) : "-1." + drawn("0123456789", 34));
        }
        std::vector<NumberSlot> kept(reals.size());
        keepJsonSpellings(reals, texts, kept.data());
        for (std::size_t row = 0; row < kept.size(); ++row) {
            const std::string text(texts.texts[row]);
            const bool fits = reals.reals[row] == 0.5 && text.size() < 32
                              && number.match(QString::fromStdString(text)).hasMatch();
            QCOMPARE(std::string(kept[row].text.data(), kept[row].size), fits ? text : "");
        }
    }
};

RIFFLE_TEST(KernelsTest)
#include "kernels_test.moc"

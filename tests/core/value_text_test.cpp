#include "core/value_text.h"
#include "support/suite.h"

#include <hwy/targets.h>

#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <random>

using namespace riffle;

class ValueTextTest : public QObject
{
    Q_OBJECT

    static std::string spelled(double value)
    {
        std::array<char, longestValueText> text{};
        return {text.data(), formatReal(value, text.data())};
    }

private slots:
    void realsAtTheEdgesOfFixedNotation()
    {
        QCOMPARE(spelled(-0.0), "-0.0");
        QCOMPARE(spelled(0.0001), "0.0001");
        QCOMPARE(spelled(0.000099), "9.9e-05");
        QCOMPARE(spelled(1e16), "1e+16");
        QCOMPARE(spelled(9999999999999998.0), "9999999999999998.0");
        QCOMPARE(spelled(-0.00012345678901234567), "-0.00012345678901234567");
        QCOMPARE(spelled(-1e9), "-1000000000.0");
        QCOMPARE(spelled(999999999.999999), "999999999.999999");
    }

    void realsTakeTheFewestDigits()
    {
        std::mt19937_64 random(1);
        for (int i = 0; i < 20'000; ++i) {
            const auto digits = double(std::int64_t(random()) >> (12 + random() % 52));
            double value = digits / std::pow(10, random() % 9);
            value = i % 5 == 0 ? std::nextafter(value, 0) : value;
            value = i % 3 == 0 ? value / std::pow(3, random() % 30) : value;
            if (std::abs(value) < 1e-4)
                continue;
            std::array<char, longestValueText> text{};
            const std::string shortest(
                text.data(),
                std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed).ptr);
            QCOMPARE(spelled(value), value == std::floor(value) ? shortest + ".0" : shortest);
        }
    }

    void integersOfEveryLengthAreSpelled()
    {
        for (const int count : {2, 10, 11, 8192, 8193, 100'001}) {
            Column values;
            values.reset(Type::Integer, std::size_t(count));
            std::iota(values.integers.begin(), values.integers.end(), count == 11 ? -1 : 0);
            Column texts;
            formatValues(values, {}, texts);
            for (std::size_t row = 0; row < values.size(); ++row)
                QCOMPARE(std::string(texts.texts[row]), std::to_string(values.integers[row]));
        }
    }

    void aColumnIsSpelledAsItsCellsAre()
    {
        std::mt19937_64 random(2);
        Column values;
        values.reset(Type::Real, 60'001);
        for (std::size_t row = 0; row < values.size(); ++row) {
            const double power = std::pow(row % 2 ? 10 : 2, int(random() % 70) - 16);
            const double any = std::ldexp(double(std::int64_t(random())), -int(random() % 80));
            const std::array kinds{any,
                                   double(float(any)),
                                   std::round(any * 1000) / 1000,
                                   power,
                                   std::nextafter(power, row % 3 ? 0 : HUGE_VAL),
                                   -0.0,
                                   HUGE_VAL};
            values.reals[row] = kinds[row % kinds.size()];
        }
        values.setMissing(5);
        for (std::int64_t rest = hwy::SupportedTargets(); rest != 0; rest &= rest - 1) {
            hwy::SetSupportedTargetsForTest(rest & -rest);
            Column texts;
            formatValues(values, {}, texts);
            hwy::SetSupportedTargetsForTest(0);
            QCOMPARE(texts.missingCount(), 1U);
            for (std::size_t row = 0; row < values.size(); ++row)
                QCOMPARE(std::string(texts.texts[row]), row == 5 ? "" : spelled(values.reals[row]));
        }
    }
};

RIFFLE_TEST(ValueTextTest)
#include "value_text_test.moc"

#include "core/value_text.h"
#include "support/suite.h"

#include <array>
#include <charconv>
#include <cmath>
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
};

RIFFLE_TEST(ValueTextTest)
#include "value_text_test.moc"

// Writes a made-up table of a given shape and size to standard output, the same on every run.

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct Style
{
    std::string_view lineEnd = "\n";
    bool quoteAll = false;
    bool halfMissing = false;
};

/// Collects the text of rows, a cell at a time.
class Table
{
public:
    explicit Table(Style style)
        : m_style(style)
    {
    }

    std::uint64_t row() const { return m_row; }
    int below(int limit) { return int((m_random() >> 32) * std::uint64_t(limit) >> 32); }
    double unit() { return double(m_random() >> 11) * 0x1p-53; }
    /// Close to a standard normal draw.
    double bell() { return 2 * (unit() + unit() + unit() - 1.5); }

    void cell(std::string_view text)
    {
        // The first cell stays, since readers differ over whether a row with no value is a row.
        const bool isFirst = m_text.empty() || m_text.back() == '\n';
        if (!m_style.halfMissing || m_row == 0 || isFirst || below(2) == 0) {
            if (m_style.quoteAll)
                m_text.append("\"").append(text).append("\"");
            else
                m_text += text;
        }
        m_text += ',';
    }
    template<typename Number, typename... Format>
    void number(Number value, Format... format)
    {
        std::array<char, 64> text{};
        cell({text.data(), std::to_chars(text.begin(), text.end(), value, format...).ptr});
    }
    void decimal(double value, double steps) { number(std::round(value * steps) / steps); }
    void endRow()
    {
        m_text.pop_back();
        m_text += m_style.lineEnd;
        ++m_row;
    }

    std::size_t pending() const { return m_text.size(); }
    bool flush()
    {
        const bool written = std::fwrite(m_text.data(), 1, pending(), stdout) == pending();
        m_text.clear();
        return written && std::fflush(stdout) == 0;
    }

private:
    Style m_style;
    std::mt19937_64 m_random{1};
    std::string m_text;
    std::uint64_t m_row = 0;
};

/// A label and 28 single-precision measurements printed with 19 digits, in the manner of HIGGS.
void floatsRow(Table &table)
{
    const auto add = [&](double value) {
        table.number(double(float(value)), std::chars_format::scientific, 18);
    };
    add(table.below(2));
    for (int column = 0; column < 28; ++column) {
        if (column % 4 == 0 && column >= 8 && column <= 20)
            add(table.below(3) * 1.0865381);
        else
            add(column % 4 == 0 || column > 20 ? std::exp(table.bell() / 2) : table.bell());
    }
}

/// Ten measurements, two groups of indicators and a class, in the manner of Covertype.
void intsRow(Table &table)
{
    table.number(1859 + table.below(2000));
    for (const int limit : {361, 40, 900})
        table.number(table.below(limit));
    table.number(table.below(300) - 60);
    for (const int limit : {7000, 255, 255, 255, 7000})
        table.number(table.below(limit));
    for (const int group : {4, 40}) {
        const int chosen = table.below(group);
        for (int column = 0; column < group; ++column)
            table.cell(column == chosen ? "1" : "0");
    }
    table.number(1 + table.below(7));
}

/// A row number, a date, a category, codes, short decimals and counts, as in Bike Sharing.
void mixedRow(Table &table)
{
    using namespace std::chrono;
    constexpr std::array weather{"clear", "clear", "clear", "mist", "rain", "storm"};
    const auto day = int(table.row() / 24 % 7300);
    const year_month_day date(sys_days(year(2005) / 1 / 1) + days(day));
    const auto month = unsigned(date.month());
    std::array<char, 24> iso{};
    std::snprintf(iso.data(), iso.size(), "%d-%02u-%02u", int(date.year()), month,
                  unsigned(date.day()));

    table.number(table.row());
    table.cell(iso.data());
    table.number((month + 2) / 3);
    table.number(month);
    table.number(table.row() % 24);
    table.number(int(table.below(35) == 0));
    table.number(day % 7);
    table.number(int(day % 7 < 5));
    table.cell(weather[table.below(weather.size())]);
    table.decimal(table.unit(), 50);
    table.decimal(table.below(66) / 66.0, 10000);
    table.decimal(table.unit(), 100);
    table.decimal(table.below(40) / 67.0, 10000);
    const int casual = table.below(1 + table.below(150));
    const int registered = table.below(1 + table.below(700));
    table.number(casual);
    table.number(registered);
    table.number(casual + registered);
}

/// Quoted prose of about `bytes` bytes, with commas, quotes and line breaks.
std::string review(Table &table, std::size_t bytes)
{
    static constexpr std::array words{
        "the",     "and",   "it",       "was",    "a",       "this",      "not",      "very",
        "for",     "with",  "but",      "my",     "good",    "great",     "bought",   "works",
        "quality", "price", "would",    "again",  "arrived", "after",     "weeks",    "broke",
        "battery", "size",  "expected", "better", "café",    "recommend", "returned", "perfectly"};
    std::string text = "\"";
    while (text.size() < bytes) {
        const char *word = words[table.below(1 + table.below(words.size()))];
        const int mark = table.below(200);
        if (mark < 2)
            text.append("\"\"").append(word).append("\"\" ");
        else
            text.append(word).append(mark < 4 ? ".\n" : mark < 18 ? ", " : mark < 30 ? ". " : " ");
    }
    text.back() = '"';
    return text;
}

void textRow(Table &table)
{
    table.number(table.row());
    table.cell("U" + std::to_string(table.below(2'000'000)));
    table.number(1 + table.below(5));
    table.cell(review(table, 40 + table.below(1 + table.below(1400))));
}

void longCellsRow(Table &table)
{
    table.number(table.row());
    table.cell(review(table, 1'000'000));
}

void listsRow(Table &table)
{
    std::string list = "\"[";
    for (int element = 0; element < 64; ++element)
        list.append(element > 0 ? ", " : "").append(std::to_string(table.bell()));
    table.number(table.row());
    table.cell(list + "]\"");
}

constexpr int wideColumns = 5000;

void wideRow(Table &table)
{
    for (int column = 0; column < wideColumns; ++column)
        table.decimal(table.bell(), 1000);
}

void narrowRow(Table &table)
{
    table.number(table.below(1'000'000));
}

using Names = std::vector<std::string>;

Names numbered(int columns)
{
    Names names;
    for (int column = 1; column <= columns; ++column)
        names.push_back("x" + std::to_string(column));
    return names;
}

struct Shape
{
    std::string_view name;
    Names columns;
    void (*addRow)(Table &);
    Style style{};
};

std::vector<Shape> shapes()
{
    const Names mixed{"instant", "date",    "season",     "month", "hour",  "holiday",
                      "weekday", "working", "weather",    "temp",  "feels", "humidity",
                      "wind",    "casual",  "registered", "count"};
    return {{"floats", numbered(29), floatsRow},
            {"ints", numbered(55), intsRow},
            {"mixed", mixed, mixedRow},
            {"text", {"id", "user", "stars", "review"}, textRow},
            {"wide", numbered(wideColumns), wideRow},
            {"narrow", numbered(1), narrowRow},
            {"long-cells", {"id", "document"}, longCellsRow},
            {"lists", {"id", "embedding"}, listsRow},
            {"crlf", mixed, mixedRow, {.lineEnd = "\r\n"}},
            {"quoted", mixed, mixedRow, {.quoteAll = true}},
            {"missing", mixed, mixedRow, {.halfMissing = true}}};
}

bool writeShape(const Shape &shape, std::uint64_t bytes)
{
    Table table(shape.style);
    for (const std::string &name : shape.columns)
        table.cell(name);
    table.endRow();
    for (std::uint64_t written = 0; written < bytes;) {
        do {
            shape.addRow(table);
            table.endRow();
        } while (table.pending() < std::min<std::uint64_t>(bytes - written, 1 << 20));
        written += table.pending();
        if (!table.flush())
            return false;
    }
    return true;
}

} // namespace

int main(int argc, char **argv)
{
    std::string names;
    for (const Shape &shape : shapes()) {
        if (argc == 3 && shape.name == argv[1])
            return writeShape(shape, std::strtoull(argv[2], nullptr, 10)) ? 0 : 1;
        names.append(" ").append(shape.name);
    }
    std::fprintf(stderr, "Usage: make-shape SHAPE BYTES\nShapes:%s\n", names.c_str());
    return 2;
}

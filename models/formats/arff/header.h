#pragma once

#include "formats/arff/date_pattern.h"
#include "formats/declared/guessed_source.h"
#include "formats/declared/header_lines.h"
#include "formats/declared/label_table.h"

namespace riffle::arff {

struct Attribute
{
    enum class Kind : std::uint8_t { Numeric, Integer, Nominal, String, Date };

    QString name;
    Kind kind = Kind::String;
    LabelTable labels{};
    std::string patternText{};
    std::optional<DatePattern> pattern{};

    bool isNumber() const { return kind == Kind::Numeric || kind == Kind::Integer; }
};

/// All that comes before the rows.
struct Header
{
    /// Reads up to and including the @data line.
    explicit Header(HeaderLines &lines);

    QString relation;
    std::vector<Attribute> attributes;
    QList<Note> notes;

    // The places in a file's evidence.
    /// Some number of an attribute is no 64-bit integer.
    static std::size_t fractions(std::size_t attribute) { return 2 * attribute; }
    /// Some integer of an attribute would not survive as a double.
    static std::size_t hugeIntegers(std::size_t attribute) { return 2 * attribute + 1; }
    /// Some row has a weight.
    std::size_t weights() const { return 2 * attributes.size(); }

    /// A column for each attribute, and last one for the weights if there are any.
    Schema schemaFor(const Evidence &evidence) const;
};

/// Whether the first line that is no comment is one of a header's.
bool startsWithHeader(std::string_view head, const QString &fileName);

} // namespace riffle::arff

#pragma once

#include "formats/avro/avro_schema.h"
#include "formats/declared/guessed_source.h"

namespace riffle::avro {

/// How one value of a record becomes the cells of one column or, for a record, of several.
struct Decoding
{
    enum class As : std::uint8_t {
        Long,
        Double,
        Float,
        Boolean,
        String,
        Enum,
        Time,
        Decimal,
        Utf8,
        Number, ///< Guesses, which a value may refute.
        Spelling,
        Tensor,
        Sparse,
        Record,
    };
    static constexpr std::uint8_t required = 2;

    As as = As::Spelling;
    /// The branch that is null, where the value is a union of null and `type`.
    std::uint8_t nullBranch = required;
    std::size_t column = 0;
    std::size_t endColumn = 0;
    const DataType *type = nullptr;
    std::vector<Decoding> members{};
};

/// How a schema's records fall into columns.
class RecordLayout
{
public:
    /// A column whose evidence is set holds its values' spelling. Throws Malformed.
    explicit RecordLayout(const DataType &root, Evidence evidence = {});

    const Schema &schema() const { return m_schema; }
    /// The members of the top record, or else the top value alone.
    const std::vector<Decoding> &decodings() const { return m_decodings; }
    /// One for each column, or 0 when nothing is a guess.
    std::size_t evidenceSize() const { return m_guesses ? m_schema.size() : 0; }
    /// Counts a dense tensor by its size.
    std::size_t cellsPerRow() const;
    /// Says which columns became text, and why.
    const QList<Note> &notes() const { return m_notes; }

private:
    Decoding layOut(const DataType &type, const QString &name, const QJsonObject &properties);
    std::vector<Decoding> layOutMembers(const DataType &record, const QString &prefix);
    void addColumn(Decoding &decoding, Field field, const QJsonObject &properties);

    Evidence m_evidence;
    Schema m_schema;
    std::vector<Decoding> m_decodings;
    std::vector<const DataType *> m_enclosing;
    std::size_t m_values = 0;
    bool m_guesses = false;
    QList<Note> m_notes;
};

} // namespace riffle::avro

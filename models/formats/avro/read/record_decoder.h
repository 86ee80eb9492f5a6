#pragma once

#include "formats/avro/binary.h"
#include "formats/avro/read/record_layout.h"

namespace riffle::avro {

/// Turns binary records into columns, for one worker.
class RecordDecoder
{
public:
    explicit RecordDecoder(std::shared_ptr<const RecordLayout> layout);

    /// Makes room for a batch. A value that refutes a guess will be noted in `evidence`.
    void begin(std::size_t rows, Evidence &evidence);
    /// Takes the batch's next `count` records, which fill `bytes`. Text cells are views into
    /// them. Throws Malformed.
    void decode(std::string_view bytes, std::size_t count);

    /// How many records of the batch have been taken.
    std::size_t rows() const { return m_row; }
    std::span<const Column> columns() const { return m_columns; }

private:
    void decodeMembers(std::span<const Decoding> members, Cursor &outer);
    void decodeUncommon(const Decoding &decoding, Cursor &cursor);
    bool decodeGuess(const Decoding &decoding, Cursor &cursor);
    void decodeSpelling(const DataType &type, Cursor &cursor, Column &cells);
    void setMissing(const Decoding &decoding);

    const std::shared_ptr<const RecordLayout> m_layout;
    std::vector<Column> m_columns;
    std::size_t m_row = 0;
    Evidence *m_evidence = nullptr;
    Bytes m_spelling;
};

} // namespace riffle::avro

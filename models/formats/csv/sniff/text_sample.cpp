#include "formats/csv/sniff/text_sample.h"

namespace riffle::csv {

TextSample::TextSample(std::string_view text, const Dialect &dialect, bool endsFile)
    : m_text(text)
    , m_dialect(dialect)
    , m_endsFile(endsFile)
{
    tokenize(text, dialect, m_tokens);
    listRecords(text, m_tokens, dialect, m_records);
}

std::size_t TextSample::offsetAfter(const Record &record) const
{
    return m_text.find(m_dialect.lineEnd, record.bounds[record.cells]) + 1;
}

} // namespace riffle::csv

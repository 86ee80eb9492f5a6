#include "core/batch.h"

#include "core/packed_rows.h"
#include "core/value_text.h"

namespace riffle {

const Column &Batch::texts(std::size_t column, Column &scratch) const
{
    if (isTextual(schema()[column].type))
        return values(column, scratch);
    thread_local Column typed;
    formatValues(values(column, typed), schema()[column], scratch);
    return scratch;
}

Records Batch::records(Column &scratch) const
{
    return packValues(*this, scratch);
}

StoredBatch::StoredBatch(std::shared_ptr<const Schema> schema)
    : Batch(std::move(schema), 0)
    , m_columns(Batch::schema().size())
{
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        m_columns[i].type = Batch::schema()[i].type;
        if (Batch::schema()[i].sparse)
            m_columns[i].resetSparse();
    }
}

} // namespace riffle

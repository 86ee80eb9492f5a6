#pragma once

#include "core/batch.h"
#include "formats/json/key_plan.h"
#include "formats/json/object_reader.h"
#include "formats/values/cell_run.h"

#include <functional>

namespace riffle::json {

/// Records whose values are found when first asked for, and parsed a column at a time.
class JsonBatch final : public Batch
{
public:
    /// What a batch does about rows that contradict its plan. Each throws, or returns to have the
    /// value be missing.
    struct Objections
    {
        std::function<void(Records)> refute{};
        std::function<void(const Malformed &)> refuse{};
    };

    /// Without `inOneText`, the records are copied side by side before they are read.
    JsonBatch(std::shared_ptr<const KeyPlan> plan, Records records, bool inOneText,
              Objections objections);

    const Column &values(std::size_t column, Column &scratch) const override;
    const Column &texts(std::size_t column, Column &scratch) const override;
    Records records(Column &) const override { return m_records; }

    /// Reads the records, and checks their keys and the coarse kinds of their values.
    const ValueGrid &grid() const;
    /// Whether every column that a value could still contradict has been parsed.
    bool isChecked() const;
    /// Whether a writer of JSON may copy the records.
    bool isVerbatim() const { return m_plan->verbatim; }

private:
    CellRun cells(std::size_t column) const;
    void join() const;
    bool parseFromText(std::size_t column, Column &out) const;

    std::shared_ptr<const KeyPlan> m_plan;
    Records m_records;
    Objections m_objections;
    mutable Records m_readable; ///< Empty until the records lie in one text.
    mutable Bytes m_joined;
    mutable std::vector<std::string_view> m_joinedRecords;
    mutable ValueGrid m_grid;
    mutable std::vector<bool> m_asked;
};

} // namespace riffle::json

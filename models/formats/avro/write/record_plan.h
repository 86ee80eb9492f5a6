#pragma once

#include "formats/declared/label_table.h"
#include "formats/survey/table_survey.h"

namespace riffle::avro {

/// How one column is written.
struct FieldPlan
{
    enum class As : std::uint8_t {
        Long,
        Double,
        LongAsDouble,
        Boolean,
        BooleanAsEnum,
        String,
        Enum,
        Tensor,
        Sparse
    };

    std::size_t column = 0;
    As as = As::String;
    bool nullable = false;
    LabelTable labels{};
};

/// How a table is written as records.
struct RecordPlan
{
    std::shared_ptr<const Schema> schema;
    std::vector<FieldPlan> fields{};
    std::optional<std::size_t> label{};

    /// The Avro schema, on one line. It keeps the names and labels that had to change.
    QByteArray schemaJson() const;
};

/// Keeps every value.
RecordPlan planRecords(const TableSurvey &table);

/// Only what Apache SAMOA reads: doubles and enums, no unions, and the label last. The table has no
/// tensors that could be spread. Anything else that it has is an error.
RecordPlan planForSamoa(const Source &source, const TableSurvey &table, std::size_t label,
                        bool json);

/// Different names that Avro allows. Those that are legal already stay as they are.
QStringList legalNames(const QStringList &names);

} // namespace riffle::avro

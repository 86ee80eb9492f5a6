#include "steps/join/join_plan.h"

namespace riffle {

namespace {

Schema joinedSchema(const JoinPlan &plan)
{
    Schema schema = *plan.leftSchema;
    const Schema &right = *plan.rightSchema;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        Field &field = schema.fields[column];
        const auto standIn = plan.standInFor(column);
        if (standIn
            && (right[*standIn].type != field.type || right[*standIn].labels != field.labels))
            field = {.name = field.name};
    }
    for (const std::size_t column : plan.keptRight) {
        if (!schema.label && right.label == column)
            schema.label = schema.size();
        schema.fields.push_back(right[column]);
    }
    const QStringList names = uniqueNames(schema.names());
    for (std::size_t column = 0; column < schema.size(); ++column)
        schema.fields[column].name = names[qsizetype(column)];
    schema.named = schema.named || right.named;
    return schema;
}

std::optional<TextRecords> joinedText(const JoinPlan &plan)
{
    const auto left = plan.left->textRecords();
    const auto right = plan.right->textRecords();
    if (plan.kind == JoinKind::Full || !left || !right || !left->standard || !right->standard
        || left->delimiter != right->delimiter || left->delimiter == ' ')
        return std::nullopt;
    return TextRecords{
        .delimiter = left->delimiter, .crlf = left->crlf, .header = plan.schema->named};
}

} // namespace

JoinPlan::JoinPlan(std::shared_ptr<Source> leftTable, std::shared_ptr<Source> rightTable,
                   const std::vector<std::size_t> &leftColumns,
                   const std::vector<std::size_t> &rightColumns, JoinKind joinKind)
    : left(std::move(leftTable))
    , right(std::move(rightTable))
    , kind(joinKind)
    , leftSchema(left->schema())
    , rightSchema(right->schema())
{
    for (std::size_t i = 0; i < leftColumns.size(); ++i) {
        const auto as =
            comparisonOf((*leftSchema)[leftColumns[i]].type, (*rightSchema)[rightColumns[i]].type);
        leftKeys.push_back({leftColumns[i], as});
        rightKeys.push_back({rightColumns[i], as});
    }
    for (std::size_t column = 0; column < rightSchema->size(); ++column) {
        if (std::ranges::find(rightColumns, column) == rightColumns.end())
            keptRight.push_back(column);
    }
    schema = std::make_shared<Schema>(joinedSchema(*this));
    text = joinedText(*this);
}

bool JoinPlan::isCurrent() const
{
    return *left->schema() == *leftSchema && *right->schema() == *rightSchema
           && joinedText(*this).has_value() == text.has_value();
}

std::optional<std::size_t> JoinPlan::standInFor(std::size_t leftColumn) const
{
    const auto key = std::ranges::find(leftKeys, leftColumn, &JoinColumn::column);
    if (kind != JoinKind::Full || key == leftKeys.end())
        return std::nullopt;
    return rightKeys[std::size_t(key - leftKeys.begin())].column;
}

} // namespace riffle

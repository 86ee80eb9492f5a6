#include "formats/survey/narrow_numbers.h"

#include "formats/arrays/row_layout.h"

namespace riffle {

bool isNarrow(const Field &field)
{
    return isNumeric(field.type) && elementSize(field.element) < sizeof(double)
           && (field.type == Type::Real) == (field.element == Element::F32);
}

Schema withFittingNumbers(const TableSurvey &survey)
{
    Schema schema = *survey.schema;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        Field &field = schema.fields[column];
        const ColumnExtent &extent = survey.columns[column];
        const bool fits = field.type == Type::Real
                              ? !extent.needsDouble
                              : holdsRange(field.element, extent.lowest, extent.highest);
        if (isNarrow(field) && !fits)
            field.element = field.type == Type::Real ? Element::F64 : Element::I64;
    }
    return schema;
}

} // namespace riffle

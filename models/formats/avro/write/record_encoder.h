#pragma once

#include "formats/avro/write/record_plan.h"
#include "formats/survey/batch_writing.h"

namespace riffle::avro {

/// Thrown for a missing value or a label that the plan has no place for.
struct Unplanned
{
};

/// Appends the batch's rows in the binary encoding.
void encodeRecords(const RecordPlan &plan, const WholeBatch &batch, Bytes &out);

} // namespace riffle::avro

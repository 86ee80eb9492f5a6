#pragma once

#include "core/value_bytes.h"
#include "statistics/summary.h"

// Lets ValueBytes store a summary, all but the figures of sparse features.

namespace riffle {

inline void passParts(ValueBytes &pass, Histogram &h)
{
    pass(h.from, h.width, h.counts, h.below, h.above, h.exact);
}

inline void passParts(ValueBytes &pass, FrequentValue &v)
{
    pass(v.text, v.count, v.error, v.cut);
}

inline void passParts(ValueBytes &pass, ClassSummary &c)
{
    pass(c.label, c.rows, c.columns);
}

inline void passParts(ValueBytes &pass, SummaryOptions &o)
{
    pass(o.basic, o.weight, o.by, o.unweighted);
}

inline void passParts(ValueBytes &pass, ColumnSummary &c)
{
    pass(c.name, c.type, c.valueType, c.totals, c.distinct, c.quantiles, c.histogram, c.top,
         c.trace);
}

inline void passParts(ValueBytes &pass, TableSummary &t)
{
    pass(t.options, t.weight, t.rows, t.complete, t.columns, t.classes);
}

} // namespace riffle

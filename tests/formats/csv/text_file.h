#pragma once

#include "formats/csv/csv_source.h"
#include "storage/open_input.h"
#include "support/table_folder.h"

namespace riffle::test {

/// Some text in a real file, opened as a table.
struct TextFile
{
    explicit TextFile(const QByteArray &text, const ReadOptions &options = {},
                      std::size_t blockBytes = 0)
    {
        Job job;
        source =
            csv::open(openFile(folder.write("table.csv", text), job), options, job, blockBytes);
    }

    Rows rows(Cells cells = Cells::Values, std::size_t threads = 2) const
    {
        return rowsOf(*source, cells, threads);
    }
    /// "id:integer note:text", after reading every row.
    QString columns() const
    {
        Job job;
        source->settle(job);
        return columnsOf(*source).join(u' ');
    }
    QString notes() const { return joined(source->notes()); }

    Folder folder;
    std::shared_ptr<Source> source;
};

} // namespace riffle::test

#pragma once

#include "formats/format.h"
#include "formats/open_source.h"
#include "support/files.h"
#include "support/python.h"
#include "support/suite.h"
#include "support/tables.h"

namespace riffle::test {

/// A folder of array files, as Python and Riffle each see it.
class ArrayFolder : public Folder
{
public:
    QString python(const QString &script) const
    {
        return runPython(path(), "import numpy as np\n" + script);
    }
    std::shared_ptr<Source> open(const QString &name, const ReadOptions &options = {})
    {
        return openSource({{QDir(path()).filePath(name)}, options}, job);
    }
    /// "1|a / 2|b"
    QString cells(const QString &name, const ReadOptions &options = {})
    {
        QStringList lines;
        for (const QStringList &row : rowsOf(*open(name, options)))
            lines << row.join(u'|');
        return lines.join(u" / ");
    }
    QString columns(const QString &name, const ReadOptions &options = {})
    {
        return columnsOf(*open(name, options)).join(u' ');
    }
    QString failure(const QString &name, const ReadOptions &options = {})
    {
        return messageFrom([&] { cells(name, options); });
    }
    Written convert(const QString &from, const QString &to, const ReadOptions &options = {})
    {
        const std::shared_ptr<Source> source = open(from, options);
        return withRestart(
            [&] { return formatForOutput(to).write(*source, filePath(to), {}, job); });
    }

    Job job{2};
};

} // namespace riffle::test

#pragma once

#include "formats/open_source.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/suite.h"
#include "support/tables.h"

namespace riffle::test {

/// A folder with a database that the sqlite3 shell makes and checks.
class DatabaseFolder : public Folder
{
public:
    QString database() const { return filePath("a #1?.sqlite"); }
    QString shell(const QString &sql) const
    {
        return QString::fromUtf8(outputOf({"sqlite3", "-bail", database()}, sql.toUtf8()))
            .trimmed();
    }
    std::shared_ptr<Source> open(const ReadOptions &options = {}) const
    {
        Job job;
        return openSource({{database()}, options}, job);
    }
};

} // namespace riffle::test

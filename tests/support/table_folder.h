#pragma once

#include "formats/format.h"
#include "formats/open_source.h"
#include "support/files.h"
#include "support/python.h"
#include "support/suite.h"
#include "support/tables.h"

#include <QDir>

namespace riffle::test {

/// "1|a / 2|b"
inline QString joined(const Rows &rows)
{
    QStringList lines;
    for (const QStringList &row : rows)
        lines << row.join(u'|');
    return lines.join(u" / ");
}

inline QString joined(const QList<Note> &notes)
{
    QStringList texts;
    for (const Note &note : notes)
        texts << note.text;
    return texts.join(u'\n');
}

/// A folder in which tables are opened and converted by name. A name may be an absolute path.
class TableFolder : public Folder
{
public:
    QString pathOf(const QString &name) const { return QDir(path()).filePath(name); }
    QByteArray content(const QString &name) const { return contentOf(pathOf(name)); }
    QString python(const QString &script) const { return runPython(path(), script); }
    QString numpy(const QString &script) const { return python("import numpy as np\n" + script); }

    std::shared_ptr<Source> open(const QString &name, const ReadOptions &options = {}) const
    {
        return openSource({{pathOf(name)}, options}, job);
    }
    Rows rows(const QString &name, const ReadOptions &options = {}) const
    {
        return rowsOf(*open(name, options));
    }
    /// "1|a / 2|b"
    QString cells(const QString &name, const ReadOptions &options = {}) const
    {
        return joined(rows(name, options));
    }
    QString failure(const QString &name, const ReadOptions &options = {}) const
    {
        return messageFrom([&] { rows(name, options); });
    }
    Schema schema(const QString &name) const
    {
        const auto source = open(name);
        source->settle(job);
        return *source->schema();
    }
    /// "id:integer note:text", after reading every row.
    QString columns(const QString &name, const ReadOptions &options = {}) const
    {
        const auto source = open(name, options);
        rowsOf(*source);
        return columnsOf(*source).join(u' ');
    }

    Written save(Source &source, const QString &name, WriteOptions options = {},
                 const QString &format = {}, std::size_t threads = 2) const
    {
        Job own(threads);
        options.overwrite = true;
        return withRestart([&] {
            return formatForOutput(name, format).write(source, pathOf(name), options, own);
        });
    }
    Written convert(const QString &from, const QString &to, const WriteOptions &options = {},
                    const QString &format = {}) const
    {
        return save(*open(from), to, options, format);
    }

    mutable Job job{2}; ///< For a test's own calls.
};

} // namespace riffle::test

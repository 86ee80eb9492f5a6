#pragma once

#include "core/source.h"
#include "formats/opening/united_schema.h"

namespace riffle {

/// What follows from the paths of a table's parts: short names for them, and the columns that
/// their folders and a source column add.
class PartNames
{
public:
    PartNames(const QStringList &paths, QString sourceColumn);

    /// The path, without the folders that all parts share.
    const QString &operator[](std::size_t part) const { return m_names[qsizetype(part)]; }
    /// "part-0.csv and 15 more".
    QString tableName() const;

    /// Their unitedSchema(), and then the added columns.
    Schema schemaOf(const std::vector<PartColumns> &parts) const;
    UnitedBatch::Mapping mappingOf(const QString &name, const Source &part,
                                   const Schema &united) const;
    /// A note on the columns that a part lacks, or none.
    QList<Note> absentColumns(const Schema &own, const Schema &united) const;
    /// The notes of each part as one list, in which each names the parts that it is about.
    QList<Note> mergedNotes(const std::vector<QList<Note>> &notes) const;

private:
    QStringList addedColumns() const;

    QStringList m_names;
    QStringList m_partitionKeys;
    QString m_sourceColumn;
};

} // namespace riffle

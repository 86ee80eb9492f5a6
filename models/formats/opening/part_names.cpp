#include "formats/opening/part_names.h"

#include "core/wording.h"
#include "formats/opening/member_names.h"
#include "formats/read_options.h"

#include <QHash>
#include <QMap>

namespace riffle {

namespace {

/// The length of the folders that all the paths begin with.
qsizetype commonFolderLength(const QStringList &paths)
{
    QString folder = paths.front();
    for (const QString &path : paths) {
        const auto differing = std::ranges::mismatch(std::as_const(folder), path).in1;
        folder.truncate(differing - folder.cbegin());
    }
    return folder.lastIndexOf(u'/') + 1;
}

/// The columns that Spark and Hive take out of their files and name folders after: "year=2024".
QMap<QString, std::optional<std::string>> partitionValues(const QString &path)
{
    QMap<QString, std::optional<std::string>> values;
    for (const QString &folder : path.section(u'/', 0, -2).split(u'/')) {
        if (folder.indexOf(u'=') < 1)
            continue;
        const std::string value =
            QByteArray::fromPercentEncoding(folder.section(u'=', 1).toUtf8()).toStdString();
        values[folder.section(u'=', 0, 0)] =
            value == "__HIVE_DEFAULT_PARTITION__" ? std::nullopt : std::optional(value);
    }
    return values;
}

} // namespace

PartNames::PartNames(const QStringList &paths, QString sourceColumn)
    : m_sourceColumn(std::move(sourceColumn))
{
    const qsizetype folder = commonFolderLength(paths);
    for (const QString &path : paths) {
        m_names << path.mid(folder);
        m_partitionKeys += partitionValues(m_names.last()).keys();
        m_partitionKeys.removeDuplicates();
    }
}

QString PartNames::tableName() const
{
    return m_names.size() == 1
               ? m_names.front()
               : tr("%1 and %2 more").arg(m_names.front(), grouped(m_names.size() - 1));
}

Schema PartNames::schemaOf(const std::vector<PartColumns> &parts) const
{
    Schema united = unitedSchema(parts);
    for (const QString &name :
         uniqueNames(united.names() + addedColumns()).mid(qsizetype(united.size())))
        united.fields.push_back({.name = name});
    return united;
}

UnitedBatch::Mapping PartNames::mappingOf(const QString &name, const Source &part,
                                          const Schema &united) const
{
    const auto own = part.schema();
    QHash<QString, std::optional<std::size_t>> places;
    for (std::size_t i = 0; i < own->size(); ++i)
        places.insert((*own)[i].name, i);
    UnitedBatch::Mapping mapping;
    for (const Field &field : united.fields)
        mapping.columns.push_back(places.value(field.name));
    for (const QString &key : m_partitionKeys)
        mapping.constants.push_back(partitionValues(name).value(key));
    if (!m_sourceColumn.isEmpty())
        mapping.constants.emplace_back(name.toStdString());
    if (m_names.size() > 1) {
        const ReadOptions read = ReadOptions::fromJson(part.detectedOptions());
        mapping.respellsNumbers = read.decimalMark == ',';
        mapping.respellsDates = read.dateOrder.has_value();
    }
    return mapping;
}

QList<Note> PartNames::absentColumns(const Schema &own, const Schema &united) const
{
    QStringList absent = united.names();
    absent.resize(absent.size() - addedColumns().size());
    if (std::size_t(absent.size()) == own.size())
        return {};
    absent.removeIf([&](const QString &name) { return own.find(name).has_value(); });
    return {{tr("Some columns are absent, and count as missing: %1.").arg(shortList(absent))}};
}

QList<Note> PartNames::mergedNotes(const std::vector<QList<Note>> &notes) const
{
    constexpr qsizetype mostNotes = 50;
    QList<Note> distinct;
    QHash<QString, QStringList> partsWith;
    for (std::size_t part = 0; part < notes.size(); ++part) {
        for (const Note &note : notes[part]) {
            if (!partsWith.contains(note.text))
                distinct << note;
            partsWith[note.text] << (*this)[part];
        }
    }
    distinct = distinct.mid(0, mostNotes);
    for (Note &note : distinct)
        note.text = QStringLiteral("%1: %2").arg(shortList(partsWith[note.text]), note.text);
    return distinct;
}

QStringList PartNames::addedColumns() const
{
    return m_sourceColumn.isEmpty() ? m_partitionKeys
                                    : m_partitionKeys + QStringList{m_sourceColumn};
}

} // namespace riffle

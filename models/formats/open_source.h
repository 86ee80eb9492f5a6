#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

#include <QStringList>

namespace riffle {

/// What to read, and how.
struct SourceSpec
{
    /// Files, folders or patterns such as "logs/*.csv"; "-" is standard input. Several files are
    /// read as one table.
    QStringList paths{};
    ReadOptions options{};

    bool operator==(const SourceSpec &) const = default;
};

/// Something inside an archive or another file of several tables.
struct SourceMember
{
    enum class Kind : std::uint8_t { Table, Documentation, Other };

    /// A value for ReadOptions::member. Its parts, between slashes, make a tree.
    QString name;
    Kind kind = Kind::Table;
    std::optional<std::uint64_t> size{};
};

/// Thrown by openSource() when a file holds several tables and no member was chosen.
class SeveralTables : public Error
{
public:
    SeveralTables(const QString &file, QList<SourceMember> members);

    /// All members, documentation too.
    const QList<SourceMember> &members() const { return m_members; }

private:
    QList<SourceMember> m_members;
};

/// Reads no more than it needs for a first schema. A file with one table in it opens that table.
std::shared_ptr<Source> openSource(const SourceSpec &spec, Job &job);

/// What the file holds; empty when it is a single table by itself.
QList<SourceMember> listMembers(const QString &path, Job &job);

/// A member's text, for showing documentation. It is cut after the first megabyte.
QString readDocumentation(const QString &path, const QString &member, Job &job);

/// The files that a spec's folders and patterns stand for, in reading order.
QStringList filesOf(const SourceSpec &spec);

/// The ".test" file beside a ".data" file or in its archive, or the test images beside
/// "train-images", to be read with the same options.
std::optional<SourceSpec> testPartner(const SourceSpec &spec, Job &job);

} // namespace riffle

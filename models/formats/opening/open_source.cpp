#include "formats/open_source.h"

#include "core/wording.h"
#include "formats/opening/file_kind.h"
#include "formats/opening/member_names.h"
#include "formats/opening/table_parts.h"
#include "storage/archive.h"
#include "storage/decoded_input.h"
#include "storage/open_input.h"

#include <QFileInfo>

#include <set>

namespace riffle {

namespace {

QStringList namesOf(const QList<SourceMember> &members, std::optional<SourceMember::Kind> kind = {})
{
    QStringList names;
    for (const SourceMember &member : members) {
        if (member.kind == kind.value_or(member.kind))
            names << member.name;
    }
    return names;
}

QList<SourceMember> asTables(const QStringList &names, const QString &prefix = {})
{
    QList<SourceMember> members;
    for (const QString &name : names)
        members << SourceMember{.name = prefix + name};
    return members;
}

QList<SourceMember> membersOf(Archive &archive, Job &job)
{
    QList<SourceMember> members;
    for (const Member &member : archive.members(job))
        members << SourceMember{.name = member.path, .size = member.size};
    classifyFiles(members, job, [&](const QString &name) { return archive.member(name, job); });
    return members;
}

/// The one name that `wanted` stands for, or an empty string when there is none.
QString memberCalled(const QStringList &names, const QString &wanted)
{
    const QStringList found = namesEndingIn(names, wanted);
    if (found.size() > 1) {
        throw Error::wrongCall(tr("Several members are called “%1”.").arg(wanted),
                               tr("Give the whole path: %1.").arg(shortList(found)));
    }
    return found.value(0);
}

/// A file in an archive and, where that is a workbook or the like, what to take from it.
struct Choice
{
    QString member;
    QString inner{};
};

Choice onlyTable(Archive &archive, const QString &file, Job &job)
{
    const QList<SourceMember> members = membersOf(archive, job);
    const QStringList tables = namesOf(members, SourceMember::Kind::Table);
    if (members.isEmpty())
        throw Error({.file = file}, tr("The archive is empty."));
    if (members.size() > 1 && tables.size() != 1)
        throw SeveralTables(file, members);
    return {tables.value(0, members.front().name)};
}

QList<Choice> choose(Archive &archive, const QString &file, const QString &wanted, Job &job)
{
    if (wanted.isEmpty())
        return {onlyTable(archive, file, job)};
    QStringList names;
    for (const Member &member : archive.members(job))
        names << member.path;
    for (qsizetype end = wanted.size(); end > 0; end = wanted.lastIndexOf(u'/', end - 1)) {
        if (const QString name = memberCalled(names, wanted.first(end)); !name.isEmpty())
            return {{name, wanted.mid(end + 1)}};
    }
    QList<Choice> covered;
    const QStringList tables = namesOf(membersOf(archive, job), SourceMember::Kind::Table);
    for (const QString &name : namesCoveredBy(tables, wanted))
        covered << Choice{name};
    if (covered.isEmpty()) {
        throw Error::wrongCall(tr("%1 has no member “%2”.").arg(file, wanted),
                               tr("It holds %1.").arg(shortList(names)));
    }
    return covered;
}

Error noTable(const Input &input)
{
    return {{.file = input.displayName()},
            tr("This is no table that Riffle can read."),
            tr("Save it as CSV with the program that made it.")};
}

/// `prefix` is the way to this file from the one that the user named.
std::shared_ptr<Source> openTable(const std::shared_ptr<Input> &input, const Format &format,
                                  ReadOptions options, const QString &prefix, Job &job)
{
    if (!options.query.isEmpty() && format.name != u"sqlite") {
        throw Error::wrongCall(
            tr("%1 is no SQLite database, so it cannot be queried.").arg(input->displayName()),
            tr("Import it into one first."));
    }
    if (format.members && options.query.isEmpty()) {
        const QStringList names = format.members(input, job);
        if (options.member.isEmpty() && names.size() > 1)
            throw SeveralTables(input->displayName(), asTables(names, prefix));
        // A name that is not listed is the format's to understand or refuse.
        const QString listed =
            options.member.isEmpty() ? names.value(0) : memberCalled(names, options.member);
        if (!listed.isEmpty())
            options.member = listed;
    }
    return format.open(input, options, job);
}

std::shared_ptr<Source> openMember(Archive &archive, const Choice &choice, ReadOptions options,
                                   Job &job)
{
    const std::shared_ptr<Input> input = archive.member(choice.member, job);
    const Content content = contentOf(*input, job);
    // An inner archive is listed as a file when it is damaged, which opening it reports.
    if (content.isArchive && Archive::open(input, job)) {
        throw Error({.file = input->displayName()}, tr("This is an archive under another name."),
                    tr("Extract it, and open the result."));
    }
    if (!content.format)
        throw noTable(*input);
    options.member = choice.inner;
    return openTable(input, *content.format, std::move(options), choice.member + u'/', job);
}

/// The tables that one file gives. Their `open` functions keep that file open.
std::vector<TablePart> partsOf(const QString &path, const ReadOptions &options, Job &job)
{
    auto input = openFile(path, job, options.follow ? Reading::Live : Reading::ToEnd);
    const Content content = contentOf(*input, job);
    if (content.format && !content.format->followable && options.follow && !isPipe(path)) {
        throw Error::wrongCall(
            tr("%1 can only be read whole, so it cannot be followed.").arg(input->displayName()),
            tr("Open it without following it."));
    }
    if (content.format) {
        return {{path, [=](Job &opening) {
                     return openTable(input, *content.format, options, {}, opening);
                 }}};
    }
    if (!content.isArchive)
        throw noTable(*input);
    if (input->isLive())
        input = openFile(path, job);
    const std::shared_ptr<Archive> archive = Archive::open(input, job);
    std::vector<TablePart> parts;
    for (const Choice &choice : choose(*archive, input->displayName(), options.member, job)) {
        parts.push_back({path + u'/' + choice.member, [=](Job &opening) {
                             return openMember(*archive, choice, options, opening);
                         }});
    }
    return parts;
}

/// Files of one table spell dates and numbers alike, so those that show how speak for the others.
ReadOptions withCommonSpelling(const QStringList &files, const ReadOptions &options, Job &job)
{
    constexpr qsizetype mostAsked = 20;
    std::set<DateOrder> orders;
    std::set<char> marks;
    for (const QString &path : files.mid(0, mostAsked)) {
        if (isPipe(path) || QFileInfo(path).size() == 0)
            continue;
        for (const TablePart &part : partsOf(path, options, job)) {
            const ReadOptions detected = ReadOptions::fromJson(part.open(job)->detectedOptions());
            if (detected.dateOrder)
                orders.insert(*detected.dateOrder);
            if (detected.decimalMark)
                marks.insert(*detected.decimalMark);
        }
    }
    ReadOptions common = options;
    if (orders.size() == 1)
        common.dateOrder = *orders.begin();
    if (marks.size() == 1)
        common.decimalMark = *marks.begin();
    return common;
}

} // namespace

SeveralTables::SeveralTables(const QString &file, QList<SourceMember> members)
    : Error([&]() -> Error {
        const QStringList tables = namesOf(members, SourceMember::Kind::Table);
        return {{.file = file},
                tables.isEmpty()
                    ? tr("Nothing in it looks like a table: %1.").arg(shortList(namesOf(members)))
                    : tr("It holds several tables: %1.").arg(shortList(tables)),
                tr("Choose one (--member).")};
    }())
    , m_members(std::move(members))
{
}

std::shared_ptr<Source> openPart(const QString &file, const QString &name,
                                 const ReadOptions &options, Job &job)
{
    for (const TablePart &part : partsOf(file, options, job)) {
        if (part.name == name)
            return part.open(job);
    }
    throw Error({.file = name}, tr("The file is gone."), tr("Open the table again."));
}

TableParts findParts(const SourceSpec &spec, Job &job)
{
    const QStringList files = filesOf(spec);
    if (files.isEmpty())
        throw Error::wrongCall(tr("No file was named."));
    if (files.size() > 1 && spec.options.follow)
        throw Error::wrongCall(tr("Only a single file can be followed."));

    const ReadOptions options =
        files.size() > 1 ? withCommonSpelling(files, spec.options, job) : spec.options;
    std::vector<TablePart> parts;
    for (const QString &path : files) {
        job.checkpoint();
        if (const QFileInfo file(path); files.size() > 1 && file.isFile() && file.size() == 0)
            continue;
        const std::vector<TablePart> found = partsOf(path, options, job);
        // None is held open, so that there may be more files than the system lets a process have.
        const bool close = files.size() > 1 && found.size() == 1 && !isPipe(path);
        for (const TablePart &part : found) {
            const auto reopen = [=, name = part.name](Job &opening) {
                return openPart(path, name, options, opening);
            };
            parts.push_back({part.name, close ? reopen : part.open, path});
        }
    }
    if (parts.empty())
        throw Error({.file = files.front()}, tr("All the files are empty."));
    return {std::move(parts), options};
}

std::shared_ptr<Source> openSource(const SourceSpec &spec, Job &job)
{
    std::vector<TablePart> parts = findParts(spec, job).parts;
    if (parts.size() == 1 && spec.options.sourceColumn.isEmpty())
        return parts.front().open(job);
    return manyFiles(std::move(parts), spec.options.sourceColumn, job);
}

QList<SourceMember> listMembers(const QString &path, Job &job)
{
    const std::shared_ptr<Input> input = openFile(path, job);
    const Content content = contentOf(*input, job);
    if (content.isArchive)
        return membersOf(*Archive::open(input, job), job);
    if (content.format && content.format->members)
        return asTables(content.format->members(input, job));
    return {};
}

QString readDocumentation(const QString &path, const QString &member, Job &job)
{
    std::shared_ptr<Input> input = openFile(path, job);
    if (const std::shared_ptr<Archive> archive = Archive::open(input, job))
        input = archive->member(choose(*archive, path, member, job).front().member, job);
    return QString::fromUtf8(readHead(*asUtf8(input, {}, job), job, MiB));
}

} // namespace riffle

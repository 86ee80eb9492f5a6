#include "storage/archive.h"

#include "core/wording.h"
#include "storage/archives/entry.h"
#include "storage/archives/extraction.h"
#include "storage/compression/codec.h"
#include "storage/compression/decompress.h"
#include "storage/open_input.h"
#include "storage/output_file.h"

#include <QHash>
#include <QSet>

namespace riffle {

namespace {

constexpr std::size_t tarBlock = 512;

/// Old tar files have no mark, and a mark could be text, so the header's own sum decides.
bool isTarHeader(std::string_view head)
{
    constexpr std::size_t sumAt = 148;
    if (head.size() < tarBlock || head.substr(0, tarBlock).find('\0') == std::string_view::npos)
        return false;
    unsigned sum = 0;
    for (std::size_t i = 0; i < tarBlock; ++i)
        sum += i >= sumAt && i < sumAt + 8 ? ' ' : std::uint8_t(head[i]);
    return std::strtoul(std::string(head.substr(sumAt, 8)).c_str(), nullptr, 8) == sum;
}

using ListEntries = decltype(&listZip);

ListEntries listerFor(std::string_view head)
{
    using namespace std::string_view_literals;
    if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6") || head.starts_with("PK\7\10"))
        return listZip;
    if (head.starts_with("7z\xbc\xaf\x27\x1c"))
        return listSevenZip;
    if (head.starts_with("Rar!\x1a\7\0"sv))
        return listRar;
    if (head.starts_with("Rar!\x1a\7\1\0"sv))
        return listRar5;
    return isTarHeader(head) ? listTar : nullptr;
}

QString lastPart(const QString &path)
{
    return path.sliced(path.lastIndexOf(u'/') + 1);
}

/// A relative path that stays below any folder it is put in. Empty for a decoy.
QString safePath(QString stored)
{
    QStringList parts = stored.replace(u'\\', u'/').split(u'/', Qt::SkipEmptyParts);
    parts.removeIf([](const QString &part) { return part == u"." || part == u".."; });
    if (parts.isEmpty())
        return tr("unnamed");
    if (parts.contains(u"__MACOSX") || parts.back().startsWith(u"._")
        || parts.back() == u".DS_Store")
        return {};
    QString path = parts.join(u'/');
    for (QChar &character : path) {
        if (character.category() == QChar::Other_Control)
            character = u'_';
    }
    return path;
}

/// "a/t.csv" becomes "a/t (2).csv".
QString numbered(QString path, int number)
{
    const qsizetype dot = path.indexOf(u'.', path.lastIndexOf(u'/') + 2);
    return path.insert(dot < 0 ? path.size() : dot, QStringLiteral(" (%1)").arg(number));
}

/// Workbooks and other documents are zip files, but not archives to their users. Looking into an
/// entry of a solid archive is slow, and so is done only when its name gives reason.
bool mayBeArchive(const ArchiveEntry &entry)
{
    static const QStringList documents{"xlsx", "xlsm", "xlsb", "docx", "pptx", "ods", "odt", "jar"};
    static const QStringList archives{"zip", "tar", "7z", "rar", "npz"};
    const QString ending = withoutCompressionEnding(entry.path).section(u'.', -1).toLower();
    return entry.solid ? archives.contains(ending) : !documents.contains(ending);
}

/// One archive. Those inside it are opened when they are needed.
class ArchiveLevel final : public Archive, public std::enable_shared_from_this<ArchiveLevel>
{
public:
    ArchiveLevel(const std::shared_ptr<Input> &input, ListEntries list, int depth, Job &job)
        : m_name(input->displayName())
        , m_fingerprint(input->fingerprint())
        , m_depth(depth)
    {
        QHash<QString, int> repeats;
        list(input, job, [&](ArchiveEntry entry) {
            entry.path = safePath(entry.path);
            if (entry.path.isEmpty())
                return;
            for (const QString stored = entry.path; m_byPath.contains(entry.path);)
                entry.path = numbered(stored, ++repeats[stored] + 1);
            m_byPath.insert(entry.path, m_entries.size());
            m_entries.push_back(std::move(entry));
            requireFew(m_entries.size());
        });
    }

    std::vector<Member> members(Job &job) override
    {
        if (const std::scoped_lock lock(m_mutex); m_members)
            return *m_members;
        std::vector<Member> all;
        std::size_t seen = 0;
        gather({}, all, seen, job);
        const std::scoped_lock lock(m_mutex);
        m_members = all;
        return all;
    }

    std::shared_ptr<Input> member(const QString &path, Job &job) override
    {
        const std::shared_ptr<Input> content = stored(path, job);
        return content ? decompressed(content, job) : nullptr;
    }

    QStringList extract(const QStringList &paths, const QString &folder, bool overwrite,
                        Job &job) override
    {
        const std::vector<Member> chosen = select(paths, job);
        for (const Member &member : chosen)
            requireNotAnInput(folder + u'/' + member.path, {m_name});
        return extractMembers(chosen, folder, overwrite, job,
                              [&](const QString &path) { return stored(path, job); });
    }

private:
    void requireFew(std::size_t count) const
    {
        if (count > mostMembers) {
            throw Error({.file = m_name},
                        tr("The archive holds more than %1 files.").arg(grouped(mostMembers)),
                        tr("Unpack it with your archive program, and open what you need."));
        }
    }

    void gather(const QString &prefix, std::vector<Member> &all, std::size_t &seen, Job &job)
    {
        for (const ArchiveEntry &entry : m_entries) {
            job.checkpoint();
            requireFew(++seen);
            if (const auto archive = inner(entry, job))
                archive->gather(prefix + entry.path + u'/', all, seen, job);
            else
                all.push_back({prefix + entry.path, entry.size});
        }
    }

    std::vector<Member> select(const QStringList &paths, Job &job)
    {
        std::vector<Member> all = members(job);
        if (paths.isEmpty())
            return all;
        const QSet<QString> wanted(paths.begin(), paths.end());
        QSet<QString> absent = wanted;
        std::erase_if(all, [&](const Member &member) {
            bool taken = false;
            for (QString way = member.path; !way.isEmpty(); way.truncate(way.lastIndexOf(u'/'))) {
                taken = taken || wanted.contains(way);
                absent.remove(way);
            }
            return !taken;
        });
        if (!absent.isEmpty())
            throw Error::wrongCall(tr("%1 has no member “%2”.").arg(m_name, *absent.begin()));
        return all;
    }

    Origin originOf(const ArchiveEntry &entry) const
    {
        return {m_name + " › " + entry.path, withoutCompressionEnding(lastPart(entry.path)),
                m_fingerprint.isEmpty() ? QByteArray() : m_fingerprint + '/' + entry.path.toUtf8()};
    }

    /// A member as it is stored, which may be compressed.
    std::shared_ptr<Input> stored(const QString &path, Job &job)
    {
        if (const ArchiveEntry *entry = find(path)) {
            Origin origin = originOf(*entry);
            origin.sibling = [self = shared_from_this(),
                              folder = path.chopped(lastPart(path).size())](Job &asking,
                                                                            const QString &name) {
                return self->memberUnderAnyEnding(folder + name, asking);
            };
            return entry->open(std::move(origin), job);
        }
        for (qsizetype at = path.indexOf(u'/'); at >= 0; at = path.indexOf(u'/', at + 1)) {
            const ArchiveEntry *entry = find(path.first(at));
            if (const auto archive = entry ? inner(*entry, job) : nullptr)
                return archive->stored(path.sliced(at + 1), job);
        }
        return {};
    }

    std::shared_ptr<Input> memberUnderAnyEnding(const QString &path, Job &job)
    {
        for (const QString &name : withCompressionEndings(path)) {
            if (find(name))
                return member(name, job);
        }
        return {};
    }

    const ArchiveEntry *find(const QString &path) const
    {
        const auto found = m_byPath.find(path);
        return found == m_byPath.end() ? nullptr : &m_entries[*found];
    }

    /// An entry that cannot be read counts as a file here, and reports its fault when it is opened.
    std::shared_ptr<ArchiveLevel> inner(const ArchiveEntry &entry, Job &job)
    {
        if (const std::scoped_lock lock(m_mutex); m_lastInnerEntry == &entry)
            return m_lastInner;
        if (!mayBeArchive(entry))
            return {};
        std::shared_ptr<ArchiveLevel> archive;
        try {
            const auto content = decompressed(entry.open(originOf(entry), job), job);
            const ListEntries list = listerFor(readHead(*content, job, tarBlock).toStdString());
            if (!list)
                return {};
            archive = std::make_shared<ArchiveLevel>(content, list, m_depth + 1, job);
        } catch (const Error &) {
            return {};
        }
        if (m_depth == deepestNesting)
            throw nestedTooDeeply(archive->m_name);
        const std::scoped_lock lock(m_mutex);
        m_lastInnerEntry = &entry;
        return m_lastInner = archive;
    }

    QString m_name;
    QByteArray m_fingerprint;
    int m_depth;
    std::vector<ArchiveEntry> m_entries;
    QHash<QString, std::size_t> m_byPath;

    std::mutex m_mutex;
    std::optional<std::vector<Member>> m_members;
    const ArchiveEntry *m_lastInnerEntry = nullptr;
    std::shared_ptr<ArchiveLevel> m_lastInner;
};

} // namespace

bool Archive::recognises(std::string_view head)
{
    return listerFor(head) != nullptr;
}

std::shared_ptr<Archive> Archive::open(const std::shared_ptr<Input> &input, Job &job)
{
    // Listing a compressed tar reads all of it, so an archive that is still in use is shared.
    static std::mutex mutex;
    static QHash<QByteArray, std::weak_ptr<Archive>> inUse;

    const QByteArray key = input->fingerprint() + input->displayName().toUtf8();
    if (const std::scoped_lock lock(mutex); auto archive = inUse.value(key).lock())
        return archive;
    const ListEntries list = listerFor(readHead(*input, job, tarBlock).toStdString());
    if (!list)
        return {};
    std::shared_ptr<Archive> archive = std::make_shared<ArchiveLevel>(input, list, 1, job);
    const std::scoped_lock lock(mutex);
    inUse.removeIf([](decltype(inUse)::iterator known) { return known->expired(); });
    if (!input->fingerprint().isEmpty())
        inUse.insert(key, archive);
    return archive;
}

} // namespace riffle

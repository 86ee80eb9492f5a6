#include "cli/command.h"
#include "cli/frame/console.h"
#include "core/wording.h"
#include "storage/archive.h"
#include "storage/open_input.h"

#include <QJsonArray>

namespace riffle::cli {

namespace {

class Extract final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        const auto addMember = [this](const QString &name) { m_members << name; };
        arguments.required("ARCHIVE", "", m_archive, tr("A zip, tar, 7z or rar archive"));
        arguments.required("-o,--output", "FOLDER", m_folder, tr("The folder to write under"));
        arguments.repeated("--member", "NAME", addMember, tr("Only this member; may be repeated"));
        arguments.flag("--force", m_force, tr("Replace files that exist"));
    }

    void run(Job &job) override
    {
        job.beginStage(tr("Extracting"));
        const auto archive = Archive::open(openFile(m_archive, job), job);
        if (!archive)
            throw Error({.file = m_archive}, tr("This is not an archive."),
                        tr("To write a compressed table out as a plain one, use convert."));
        const QStringList files = archive->extract(m_members, m_folder, m_force, job);
        if (json)
            return printJson(QJsonObject{{"files", QJsonArray::fromStringList(files)}});
        for (const QString &file : files)
            printLine(printable(file));
    }

private:
    QString m_archive;
    QString m_folder;
    QStringList m_members;
    bool m_force = false;
};

} // namespace

std::unique_ptr<Command> extractCommand()
{
    return std::make_unique<Extract>();
}

} // namespace riffle::cli

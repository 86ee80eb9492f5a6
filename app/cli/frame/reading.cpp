#include "cli/frame/reading.h"

#include "cli/frame/console.h"
#include "commands/reading_flags.h"
#include "core/wording.h"
#include "library/known_table.h"

namespace riffle::cli {

void Reading::declare(Arguments &arguments)
{
    arguments.words("SOURCE", m_spec.paths, 1,
                    tr("Files, folders or patterns, read as one table; - is standard input"));
    declareOptions(arguments);
}

void Reading::declareOptions(Arguments &arguments)
{
    Arguments reading = arguments.under("Reading (detected unless given)");
    for (const ReadingFlag &flag : readingFlags()) {
        const auto take = [this, &flag](const QString &value) {
            m_spec.options = m_spec.options.with(changeBy(flag, value));
        };
        if (!flag.parse)
            reading.flag(flag.name, std::bind_front(take, QString()), tr(flag.help));
        else if (flag.kind == ReadingFlag::Single)
            reading.option(flag.name, flag.value, take, tr(flag.help));
        else
            reading.repeated(flag.name, flag.value, take, tr(flag.help));
    }
}

SourceSpec Reading::spec() const
{
    return withCatalogueOptions(m_spec);
}

SourceSpec Reading::specFor(const QString &path) const
{
    return withCatalogueOptions({{path}, m_spec.options});
}

std::shared_ptr<Source> Reading::open(Job &job) const
{
    job.beginStage(tr("Reading"));
    return openSource(spec(), job);
}

void Reading::report(const Source &source) const
{
    tell(source.notes());
    reportBadRows(source);
}

void Reading::reportBadRows(const Source &source)
{
    if (source.badRowCount() == 0)
        return;
    tell(tr("Set aside: %1.").arg(counted(source.badRowCount(), tr("row"), tr("rows"))));
    source.listBadRows([](const BadRow &row) {
        tell(printable(row.place.toString() + ": " + row.cause) + "\n    "
             + printable(toQString(row.text)));
    });
}

} // namespace riffle::cli

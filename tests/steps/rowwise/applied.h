#pragma once

#include "formats/open_source.h"
#include "steps/step.h"
#include "support/files.h"
#include "support/tables.h"

#include <QJsonDocument>

namespace riffle::test {

/// A table that steps are applied to, one after another.
class Applied
{
public:
    explicit Applied(std::shared_ptr<Source> source)
        : table(std::move(source))
    {
    }
    explicit Applied(const QByteArray &csv) { table = open(csv); }

    /// Single quotes in the settings stand for double ones.
    Applied &then(const QString &kind, QByteArray settings = "{}")
    {
        return then({kind, QJsonDocument::fromJson(settings.replace('\'', '"')).object()});
    }
    Applied &then(const Step &step, Fitting fitting = Fitting::Keep)
    {
        last = step;
        const auto openTest = [this](const QJsonObject &) { return open(testFile); };
        table = applyStep(last, table, {m_job, {seed, m_steps++}, fitting, openTest});
        return *this;
    }

    /// "a,b;c,d", with ∅ for a missing cell.
    QString text(Cells cells = Cells::Values) const
    {
        QStringList lines;
        for (const QStringList &row : rowsOf(*table, cells))
            lines << row.join(u',');
        return lines.join(u';');
    }
    QString names() const { return table->schema()->names().join(u','); }

    std::shared_ptr<Source> table;
    Step last;
    std::uint64_t seed = 1;
    QByteArray testFile;

private:
    std::shared_ptr<Source> open(const QByteArray &csv)
    {
        const QString path = m_folder.write(QString::number(m_files++) + ".csv", csv);
        return openSource({{path}, {.delimiter = ',', .header = true}}, m_job);
    }

    Folder m_folder;
    Job m_job;
    int m_files = 0;
    std::uint64_t m_steps = 0;
};

} // namespace riffle::test

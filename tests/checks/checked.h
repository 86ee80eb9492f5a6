#pragma once

#include "checks/check.h"
#include "formats/open_source.h"
#include "support/files.h"

#include <random>

namespace riffle::test {

/// Seeded draws.
class Dice
{
public:
    explicit Dice(std::uint64_t seed)
        : m_engine(seed)
    {
    }

    double normal() { return m_normal(m_engine); }
    int below(int limit) { return int(m_engine() % std::uint64_t(limit)); }

private:
    std::mt19937_64 m_engine;
    std::normal_distribution<> m_normal;
};

template<typename... Cells>
QByteArray csvLine(const Cells &...cells)
{
    return QByteArrayList{QVariant(cells).toByteArray()...}.join(',') + '\n';
}

inline std::shared_ptr<Source> opened(const QString &path, const ReadOptions &options = {})
{
    Job job(2);
    return openSource({{path}, options}, job);
}

inline CheckReport checked(const CheckRequest &request, std::size_t threads = 2)
{
    Job job(threads);
    return check(request, job);
}

inline CheckReport checkedText(const QByteArray &csv, const QByteArray &test = {})
{
    const Folder folder;
    return checked({.table = opened(folder.write("train.csv", csv)),
                    .test = test.isEmpty() ? nullptr : opened(folder.write("test.csv", test))});
}

inline QStringList kindsOf(const CheckReport &report)
{
    QStringList kinds;
    for (const Finding &finding : report.findings)
        kinds << finding.kindName();
    return kinds;
}

/// One with no columns and no count, if the report has none of that kind.
inline Finding findingOf(const CheckReport &report, const QString &kind)
{
    return report.findings.value(kindsOf(report).indexOf(kind));
}

} // namespace riffle::test

#pragma once

#include "checks/finding.h"
#include "workspace/dataset.h"

namespace riffle {

/// Looks for order and leaks in a dataset's input, in the background, once it has been scanned.
class GraveFindings : public QObject
{
    Q_OBJECT

public:
    /// The dataset's own, which is made at the first call.
    static GraveFindings &of(Dataset &dataset);

    /// Those that no step of the recipe has dealt with, nor one of the `planned` ones.
    QList<Finding> open(const QList<Step> &planned) const;
    /// The input is still being scanned or checked.
    bool isPending() const;

signals:
    void changed();

private:
    explicit GraveFindings(Dataset &dataset);
    void update();

    Dataset &m_dataset;
    /// What the findings are about.
    std::weak_ptr<Source> m_source;
    QString m_label;
    std::optional<SourceSpec> m_test;
    QList<Finding> m_findings;
    Background m_checking;
};

} // namespace riffle

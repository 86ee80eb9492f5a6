#pragma once

#include "workspace/checks/grave_findings.h"

#include <QWidget>

namespace riffle {

/// A dataset's findings about order and leaks.
/// It hides while it has nothing to say.
class FindingBanners : public QWidget
{
    Q_OBJECT

public:
    enum class Scope : std::uint8_t {
        Order, ///< Above the pages, with buttons that add a step to the recipe.
        Leaks, ///< Before an export that shuffles.
        All,   ///< Before any other export.
    };

    FindingBanners(Dataset &dataset, Scope scope, QWidget *parent);

    /// What the `planned` steps deal with is not shown.
    void setScope(Scope scope, const QList<Step> &planned);

private:
    void refresh();

    Dataset &m_dataset;
    GraveFindings &m_findings;
    Scope m_scope;
    QList<Step> m_planned;
    QStringList m_dismissed; ///< Their messages.
};

} // namespace riffle

#include "widgets/checks/finding_banners.h"

#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "workspace/recipe/recipe_model.h"

#include <QVBoxLayout>

namespace riffle {

FindingBanners::FindingBanners(Dataset &dataset, Scope scope, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_findings(GraveFindings::of(dataset))
    , m_scope(scope)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    connect(&m_findings, &GraveFindings::changed, this, &FindingBanners::refresh);
    refresh();
}

void FindingBanners::setScope(Scope scope, const QList<Step> &planned)
{
    m_planned = planned;
    m_scope = scope;
    refresh();
}

void FindingBanners::refresh()
{
    constexpr int mostBanners = 4;
    const bool beforeExport = m_scope != Scope::Order;
    const auto addBanner = [&](Banner::Tone tone, const QString &text) {
        auto *banner = new Banner;
        layout()->addWidget(banner);
        banner->setClosable(!beforeExport);
        banner->showMessage(tone, text);
        return banner;
    };

    clearLayout(*layout());
    if (beforeExport && m_findings.isPending())
        addBanner(Banner::Tone::Note,
                  tr("The rows have not been checked for order and leaks yet."));
    for (const Finding &finding : m_findings.open(m_planned)) {
        const Scope own = finding.kind == Finding::Kind::Ordered ? Scope::Order : Scope::Leaks;
        if ((m_scope != Scope::All && m_scope != own) || m_dismissed.contains(finding.message)
            || layout()->count() == mostBanners)
            continue;
        Banner *banner = addBanner(Banner::Tone::Warning, finding.message);
        if (beforeExport)
            continue;
        for (const Finding::Remedy &remedy : finding.remedies)
            banner->addButton(remedy.label,
                              [this, step = remedy.step] { m_dataset.recipe().add(step); });
        connect(banner, &Banner::dismissed, this, [this, message = finding.message] {
            m_dismissed << message;
            refresh();
        });
    }
    setVisible(layout()->count() > 0);
}

} // namespace riffle

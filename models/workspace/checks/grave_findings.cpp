#include "workspace/checks/grave_findings.h"

#include "checks/check.h"
#include "workspace/recipe/recipe_model.h"

#include <QJsonArray>

namespace riffle {

namespace {

/// Whether the step is one of the finding's remedies, or does as much.
bool dealsWith(const Step &step, const Finding &finding)
{
    if (!step.enabled)
        return false;
    const auto isDropped = [&](const QString &column) {
        const bool named = step.settings[u"columns"].toArray().contains(column);
        return step.kind == (named ? u"drop" : u"keep");
    };
    const bool goesWithColumn =
        finding.kind == Finding::Kind::LabelLeak || finding.kind == Finding::Kind::UnseenValues;
    if (goesWithColumn && std::ranges::any_of(finding.columns, isDropped))
        return true;
    return std::ranges::any_of(finding.remedies, [&](const Finding::Remedy &remedy) {
        const QStringList keys = remedy.step.settings.keys();
        return step.kind == remedy.step.kind && std::ranges::all_of(keys, [&](const QString &key) {
                   return step.settings[key] == remedy.step.settings[key];
               });
    });
}

} // namespace

GraveFindings &GraveFindings::of(Dataset &dataset)
{
    auto *existing = dataset.findChild<GraveFindings *>({}, Qt::FindDirectChildrenOnly);
    return existing ? *existing : *new GraveFindings(dataset);
}

GraveFindings::GraveFindings(Dataset &dataset)
    : QObject(&dataset)
    , m_dataset(dataset)
{
    for (const auto signal : {&Dataset::inputChanged, &Dataset::stateChanged,
                              &Dataset::labelChanged, &Dataset::surroundingsChanged})
        connect(&dataset, signal, this, &GraveFindings::update);
    connect(&dataset.recipe(), &RecipeModel::changed, this, &GraveFindings::changed);
    update();
}

QList<Finding> GraveFindings::open(const QList<Step> &planned) const
{
    QList<Finding> findings = m_findings;
    for (const Step &step : m_dataset.recipe().steps() + planned)
        findings.removeIf([&](const Finding &finding) { return dealsWith(step, finding); });
    return findings;
}

bool GraveFindings::isPending() const
{
    return m_checking.isRunning()
           || (m_source.expired() && m_dataset.input().state() == ScanState::Scanning);
}

void GraveFindings::update()
{
    const LiveTable &input = m_dataset.input();
    const QString label = input.schema()->find(m_dataset.label()) ? m_dataset.label() : QString();
    if (input.source() && input.source() == m_source.lock() && label == m_label
        && m_dataset.testPartner() == m_test)
        return;
    m_checking.drop();
    m_findings.clear();
    m_source.reset();
    if (input.state() == ScanState::Ready) {
        m_source = input.source();
        m_label = label;
        m_test = m_dataset.testPartner();
        const CheckRequest request{.table = input.source(),
                                   .label = label,
                                   .leftOut = m_dataset.leftOut(),
                                   .summary = input.summary(),
                                   .graveOnly = true};
        const auto work = [this, request, test = m_test](Job &job) -> Delivery {
            CheckRequest withTest = request;
            withTest.test = test ? openSource(*test, job) : nullptr;
            return [this, findings = check(withTest, job).findings] {
                m_findings = findings;
                emit changed();
            };
        };
        // Nobody asked for this check, so an error is left for the Checks page to show.
        m_checking.start(work, {.failed = [this](const Error &) { emit changed(); }});
    }
    emit changed();
}

} // namespace riffle

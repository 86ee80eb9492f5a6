#include "workspace/workspace.h"

#include "storage/cache.h"
#include "workspace/settings/remembered.h"

namespace riffle {

Dataset *Workspace::open(OpenRequest request)
{
    request.spec = withAbsolutePaths(request.spec);
    Dataset *dataset = alreadyOpen(request);
    if (!dataset) {
        dataset = new Dataset(std::move(request), this);
        connect(dataset, &Dataset::sourceChanged, this, [this, dataset] {
            if (dataset->isFile() && dataset->source() && !dataset->isPreview()) {
                addRecentTable(dataset->spec());
                emit recentChanged();
            }
        });
        connect(dataset, &Dataset::stateChanged, this, [this, dataset] {
            if (dataset->state() == ScanState::Ready)
                trimCacheTo(cacheLimit());
        });
        m_datasets << dataset;
        emit opened(dataset);
    }
    setCurrent(dataset);
    return dataset;
}

void Workspace::close(Dataset *dataset)
{
    const qsizetype place = m_datasets.indexOf(dataset);
    if (place < 0)
        return;
    m_datasets.removeAt(place);
    if (m_current == dataset)
        setCurrent(m_datasets.value(std::min(place, m_datasets.size() - 1)));
    emit closed(dataset);
    trimCacheTo(cacheLimit());
    // The dataset goes after its tab, which may be queued for deletion behind it.
    QMetaObject::invokeMethod(dataset, &QObject::deleteLater, Qt::QueuedConnection);
}

void Workspace::setCurrent(Dataset *dataset)
{
    if (std::exchange(m_current, dataset) != dataset)
        emit currentChanged(dataset);
}

void Workspace::trimCacheTo(std::uint64_t bytes)
{
    QStringList inUse;
    for (const Dataset *dataset : std::as_const(m_datasets))
        inUse << dataset->spec().paths;
    const auto trim = [this, bytes, inUse](Job &) -> Delivery {
        trimCache(bytes, inUse);
        return [this, size = cacheSize()] { emit cacheTrimmed(size); };
    };
    m_trimming.start(trim, {}, 1);
}

Dataset *Workspace::alreadyOpen(const OpenRequest &request) const
{
    const ReadOptions &wanted = request.spec.options;
    const auto isSame = [&](const Dataset *dataset) {
        const ReadOptions &options = dataset->spec().options;
        return dataset->isFile() && dataset->spec().paths == request.spec.paths
               && (wanted == options
                   || (wanted == ReadOptions{.member = options.member} && options.query.isEmpty()));
    };
    const auto found = std::ranges::find_if(m_datasets, isSame);
    return request.opener || request.recipe || found == m_datasets.end() ? nullptr : *found;
}

} // namespace riffle

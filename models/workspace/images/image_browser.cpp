#include "workspace/images/image_browser.h"

namespace riffle {

ImageBrowser::ImageBrowser(Dataset &dataset)
    : m_dataset(dataset)
{
    m_collecting.setInterval(50);
    connect(&m_collecting, &QTimer::timeout, this, &ImageBrowser::collectSummary);
    connect(&m_thumbnails, &Thumbnails::failed, this, &ImageBrowser::failed);
    connect(&dataset, &Dataset::rowsChanged, this, &ImageBrowser::countChanged);
    connect(&dataset, &Dataset::labelChanged, this, [this] { setOptions(m_options); });
    connect(&dataset, &Dataset::schemaChanged, this, [this] { setOptions(m_options); });
    connect(&dataset, &Dataset::sourceChanged, this, &ImageBrowser::reload);
    reload();
}

void ImageBrowser::reload()
{
    m_finding.drop();
    m_options = {.transposed = m_options.transposed};
    adopt(nullptr);
    setOptions(m_options);
}

void ImageBrowser::setOptions(const ImageOptions &options)
{
    if (!m_dataset.source())
        return;
    ImageOptions chosen = options;
    chosen.label = m_dataset.schema()->find(m_dataset.label()) ? m_dataset.label() : QString();
    const auto find = [this, chosen, source = m_dataset.source()](Job &job) -> Delivery {
        return [this, chosen, set = std::make_shared<ImageSet>(findImages(source, chosen, job))] {
            m_options = chosen;
            adopt(set);
        };
    };
    m_finding.start(find, reportingFailure(), 1);
}

void ImageBrowser::adopt(std::shared_ptr<const ImageSet> set)
{
    const bool sameLabels = set && m_set && set->label == m_set->label;
    releaseInBackground(std::exchange(m_set, std::move(set)));
    summarise();
    showClass(sameLabels ? m_class : std::nullopt);
}

void ImageBrowser::showClass(const std::optional<QString> &label)
{
    m_class = label;
    m_inspecting.drop();
    m_thumbnails.reset(m_set, m_class, [this](std::uint64_t at) { return landmarkFor(at); });
    emit reset();
    emit countChanged();
}

std::uint64_t ImageBrowser::count() const
{
    if (!m_class)
        return m_set ? m_dataset.rows() : 0;
    const ImageClass *shown = m_summary.classOf(*m_class);
    return shown ? shown->count : 0;
}

Landmark ImageBrowser::landmarkFor(std::uint64_t position) const
{
    const ImageClass *shown = m_class ? m_summary.classOf(*m_class) : nullptr;
    return shown ? shown->landmarkFor(position) : Landmark();
}

ImageChoice ImageBrowser::choiceOf(std::vector<Span> spans) const
{
    const Landmark start = landmarkFor(spans.empty() ? 0 : spans.front().from);
    return {.spans = std::move(spans), .label = m_class, .start = start};
}

void ImageBrowser::inspect(std::uint64_t position)
{
    ImageChoice choice = choiceOf({{position, position + 1}});
    choice.preview = true;
    Work read = [this, choice = std::move(choice), set = m_set](Job &job) -> Delivery {
        FullImage full{.shape = set->shape(), .range = set->range};
        scanImages(*set, choice, job, [&](const Image &image) {
            return [&, title = set->titleOf(image.row, image.label),
                    values = std::vector(image.values.begin(), image.values.end())] {
                full.title = title;
                full.values = values;
            };
        });
        return [this, full = std::move(full)] { emit inspected(full); };
    };
    m_inspecting.start(std::move(read), reportingFailure(), 1);
}

void ImageBrowser::summarise()
{
    m_summarising.drop();
    m_collecting.stop();
    m_summary = {};
    emit summaryChanged();
    if (!m_set)
        return;
    m_mailbox = std::make_shared<Mailbox<ImageSummary>>();
    const auto read = [this, mailbox = m_mailbox, set = m_set](Job &job) -> Delivery {
        summariseImages(*set, job, [&](ImageSummary made) { mailbox->put(std::move(made)); });
        return [this] { collectSummary(); };
    };
    m_summarising.start(read, reportingFailure(), 1);
    m_collecting.start();
}

void ImageBrowser::collectSummary()
{
    if (!m_summarising.isRunning())
        m_collecting.stop();
    const auto newest = m_mailbox->take();
    if (!newest)
        return;
    m_summary = std::move(*newest);
    emit summaryChanged();
    if (m_class)
        emit countChanged();
}

Background::Handlers ImageBrowser::reportingFailure()
{
    return {.failed = [this](const Error &error) { emit failed(error); }};
}

} // namespace riffle

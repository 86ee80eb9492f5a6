#include "workspace/images/thumbnails.h"

namespace riffle {

namespace {

constexpr std::size_t longestThumbnailSide = 128;
constexpr std::size_t valuesPerPage = 512 * KiB;
constexpr std::size_t thumbnailCacheBytes = 24 * MiB;

} // namespace

Thumbnails::Thumbnails()
    : m_pages(thumbnailCacheBytes)
{
}

void Thumbnails::reset(std::shared_ptr<const ImageSet> set, std::optional<QString> label,
                       FindLandmark findLandmark)
{
    m_reading.drop();
    m_pages.clear();
    m_pages.setMaxCost(thumbnailCacheBytes);
    m_set = std::move(set);
    m_label = std::move(label);
    m_findLandmark = std::move(findLandmark);
    m_inSight = {0, 0};
    if (m_set)
        m_pageSize = std::clamp<std::size_t>(valuesPerPage / m_set->stored.values(), 4, 512);
}

void Thumbnails::want(Span inSight, std::uint64_t count)
{
    m_inSight = inSight;
    m_count = count;
    if (!m_reading.isRunning() || std::ranges::count(missingPages(), m_pageBeingRead) == 0)
        readNext();
}

const Thumbnail *Thumbnails::at(std::uint64_t position) const
{
    const ThumbnailPage *page = m_pages.object(position / m_pageSize);
    const std::size_t index = position % m_pageSize;
    return page && index < page->thumbnails.size() ? &page->thumbnails[index] : nullptr;
}

Span Thumbnails::spanOf(std::uint64_t page) const
{
    return {page * m_pageSize, std::min(m_count, (page + 1) * m_pageSize)};
}

std::vector<std::uint64_t> Thumbnails::missingPages() const
{
    std::vector<std::uint64_t> pages;
    if (!m_set || m_inSight.from >= m_inSight.until)
        return pages;
    const std::uint64_t first = m_inSight.from / m_pageSize;
    for (std::uint64_t page = first; page <= (m_inSight.until - 1) / m_pageSize + 1; ++page)
        pages.push_back(page);
    if (first > 0)
        pages.push_back(first - 1);
    std::erase_if(pages, [this](std::uint64_t page) {
        const ThumbnailPage *known = m_pages.object(page);
        return spanOf(page).from >= m_count || (known && known->until >= spanOf(page).until);
    });
    return pages;
}

void Thumbnails::readNext()
{
    const std::vector<std::uint64_t> missing = missingPages();
    if (missing.empty())
        return;
    const std::uint64_t number = m_pageBeingRead = missing.front();
    ImageChoice choice{.spans = {spanOf(number)},
                       .label = m_label,
                       .start = m_findLandmark(spanOf(number).from),
                       .preview = true};
    const auto keep = [this, number, until = spanOf(number).until](std::vector<Thumbnail> read) {
        const std::size_t each =
            sizeof(Thumbnail) + (read.empty() ? 0 : read[0].picture.bytes.size());
        // The pages in sight must not push each other out, however large the screen.
        const std::size_t needed = (m_inSight.until - m_inSight.from + 4 * m_pageSize) * each;
        m_pages.setMaxCost(std::max(m_pages.maxCost(), qsizetype(needed)));
        m_pages.insert(number, new ThumbnailPage{until, std::move(read)},
                       qsizetype(m_pageSize) * qsizetype(each));
        readNext();
    };
    Work read = [this, keep, choice = std::move(choice), set = m_set](Job &job) -> Delivery {
        auto page = std::make_shared<std::vector<Thumbnail>>();
        scanImages(*set, choice, job, [&](const Image &image) {
            Thumbnail thumbnail{
                image.row, image.label,
                shrunk(pictureOf(image.values, set->shape(), set->range), longestThumbnailSide)};
            return [&, thumbnail = std::move(thumbnail)] { page->push_back(thumbnail); };
        });
        return [this, keep, page] {
            keep(std::move(*page));
            emit arrived();
        };
    };
    const auto fail = [this, keep](const Error &error) {
        keep({});
        emit failed(error);
    };
    m_reading.start(std::move(read), {.failed = fail}, 1);
}

} // namespace riffle

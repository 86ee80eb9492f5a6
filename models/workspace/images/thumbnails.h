#pragma once

#include "images/image_scan.h"
#include "images/picture.h"
#include "workspace/background.h"

#include <QCache>
#include <QObject>

namespace riffle {

struct Thumbnail
{
    std::uint64_t row = 0;
    QString label{};
    Picture picture{};
};

/// Small pictures of a set's images, or of one class, read a page at a time and never waited for.
class Thumbnails : public QObject
{
    Q_OBJECT

public:
    /// Where the search for the image at a position among its class may begin.
    using FindLandmark = std::function<Landmark(std::uint64_t position)>;

    Thumbnails();

    /// Forgets all pictures. The set may be null.
    void reset(std::shared_ptr<const ImageSet> set, std::optional<QString> label,
               FindLandmark findLandmark);
    /// Says what is in sight, out of `count` images. That is read first, then what lies next to it.
    void want(Span inSight, std::uint64_t count);
    /// Null until it is read, and valid until control returns to the event loop.
    const Thumbnail *at(std::uint64_t position) const;

signals:
    void arrived();
    void failed(const riffle::Error &error);

private:
    struct ThumbnailPage
    {
        std::uint64_t until = 0; ///< As asked for. A table that is still being scanned grows.
        std::vector<Thumbnail> thumbnails{};
    };

    Span spanOf(std::uint64_t page) const;
    std::vector<std::uint64_t> missingPages() const;
    void readNext();

    std::shared_ptr<const ImageSet> m_set;
    std::optional<QString> m_label;
    FindLandmark m_findLandmark;
    std::uint64_t m_pageSize = 1;
    std::uint64_t m_count = 0;
    Span m_inSight{0, 0};
    QCache<std::uint64_t, ThumbnailPage> m_pages;
    std::uint64_t m_pageBeingRead = 0;
    Background m_reading;
};

} // namespace riffle

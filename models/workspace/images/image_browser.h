#pragma once

#include "images/image_summary.h"
#include "workspace/dataset.h"
#include "workspace/images/thumbnails.h"

#include <QTimer>

namespace riffle {

/// One image with all its values, for a close look.
struct FullImage
{
    QString title{};
    ImageShape shape{};
    ValueRange range{};
    std::vector<double> values{};
};

/// A dataset's images as the window shows them: all of them, or those of one class.
class ImageBrowser : public QObject
{
    Q_OBJECT

public:
    explicit ImageBrowser(Dataset &dataset);

    /// Null until the first rows have been read.
    const std::shared_ptr<const ImageSet> &images() const { return m_set; }
    const ImageOptions &options() const { return m_options; }
    /// Options that do not suit the table are reported by failed(), and change nothing.
    void setOptions(const ImageOptions &options);

    const std::optional<QString> &shownClass() const { return m_class; }
    void showClass(const std::optional<QString> &label);
    /// How many images are shown. It grows while the table is read.
    std::uint64_t count() const;
    /// Those positions among the images shown.
    ImageChoice choiceOf(std::vector<Span> spans) const;

    Thumbnails &thumbnails() { return m_thumbnails; }
    const ImageSummary &summary() const { return m_summary; }
    /// Answers with inspected(), unless a newer request replaces this one.
    void inspect(std::uint64_t position);

signals:
    /// The set or the class is new, and so are all positions.
    void reset();
    void countChanged();
    void summaryChanged();
    void inspected(const riffle::FullImage &image);
    void failed(const riffle::Error &error);

private:
    void reload();
    void adopt(std::shared_ptr<const ImageSet> set);
    void summarise();
    void collectSummary();
    Landmark landmarkFor(std::uint64_t position) const;
    Background::Handlers reportingFailure();

    Dataset &m_dataset;
    ImageOptions m_options;
    std::shared_ptr<const ImageSet> m_set;
    std::optional<QString> m_class;
    Thumbnails m_thumbnails;
    ImageSummary m_summary;
    std::shared_ptr<Mailbox<ImageSummary>> m_mailbox;
    QTimer m_collecting;
    Background m_finding;
    Background m_summarising;
    Background m_inspecting;
};

} // namespace riffle

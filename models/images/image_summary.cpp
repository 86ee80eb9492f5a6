#include "images/image_summary.h"

#include <QElapsedTimer>

#include <cmath>

namespace riffle {

namespace {

constexpr std::size_t pixelBins = 64;
constexpr std::size_t mostMeanImages = 100;
constexpr std::size_t mostLandmarks = 256;

/// Numbers by value, and before text.
bool labelPrecedes(const QString &one, const QString &other)
{
    const auto key = [](const QString &label) {
        bool isNumber = false;
        const double number = label.toDouble(&isNumber);
        return std::pair(isNumber && !std::isnan(number) ? number : HUGE_VAL, label);
    };
    return key(one) < key(other);
}

/// Sums are of each value's distance from the low end of the range, which keeps them precise.
class ImageTally
{
public:
    explicit ImageTally(const ImageSet &set)
        : m_range(set.range)
        , m_values(set.stored.values())
        , m_hasClasses(set.label.has_value())
        , m_memory(0, std::min(resources().memory / 8, (mostMeanImages + 2) * bytesPerSum()))
    {
        m_sums = takeSums();
        m_squares = takeSums();
        if (m_squares.empty())
            m_sums.clear();
    }

    void add(const Image &image)
    {
        ++m_images;
        addTo(m_sums, image.values);
        for (std::size_t i = 0; i < m_squares.size(); ++i)
            m_squares[i] += (image.values[i] - m_range.low) * (image.values[i] - m_range.low);
        countValues(image.values);
        if (ImageClass *tally = classFor(image.label)) {
            markPlace(*tally, image.row);
            ++tally->count;
            addTo(tally->mean, image.values);
        }
    }

    ImageSummary summary(bool complete) const
    {
        ImageSummary result{.images = m_images, .complete = complete};
        result.classes.assign(m_classes.begin(), m_classes.end());
        for (ImageClass &one : result.classes)
            one.mean = meanOf(std::move(one.mean), one.count);
        std::ranges::sort(result.classes, labelPrecedes, &ImageClass::label);
        result.histogram.resize(pixelBins);
        for (std::size_t i = 0; i < m_bins.size(); ++i)
            result.histogram[i % pixelBins] += m_bins[i];
        if (m_images == 0)
            return result;
        result.mean = meanOf(m_sums, m_images);
        for (std::size_t i = 0; i < m_sums.size(); ++i) {
            const double shift = m_sums[i] / double(m_images);
            const double variance = m_squares[i] / double(m_images) - shift * shift;
            result.deviation.push_back(variance < 0 ? 0 : std::sqrt(variance));
        }
        return result;
    }

private:
    /// A sum lives on in the snapshot that is shown and in the one that replaces it.
    std::size_t bytesPerSum() const { return 3 * m_values * sizeof(double); }

    std::vector<double> takeSums()
    {
        return std::vector<double>(++m_sumsTaken * bytesPerSum() <= m_memory.bytes() ? m_values
                                                                                     : 0);
    }

    void addTo(std::vector<double> &sums, std::span<const double> values) const
    {
        for (std::size_t i = 0; i < sums.size(); ++i)
            sums[i] += values[i] - m_range.low;
    }

    std::vector<double> meanOf(std::vector<double> sums, std::uint64_t count) const
    {
        for (double &sum : sums)
            sum = m_range.low + sum / double(count);
        return sums;
    }

    /// Neighbours count in different copies of the bins, so that equal ones need not wait.
    void countValues(std::span<const double> values)
    {
        const double scale =
            m_range.high > m_range.low ? pixelBins / (m_range.high - m_range.low) : 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double place = (values[i] - m_range.low) * scale;
            if (!std::isnan(place))
                ++m_bins[i % 4 * pixelBins + unsigned(std::clamp<double>(place, 0, pixelBins - 1))];
        }
    }

    ImageClass *classFor(const QString &label)
    {
        if (const auto known = m_classes.find(label); known != m_classes.end())
            return &*known;
        if (std::size_t(m_classes.size()) == mostImageClasses) {
            m_hasClasses = false;
            m_classes.clear();
        }
        return m_hasClasses ? &*m_classes.insert(label, {.label = label, .mean = takeSums()})
                            : nullptr;
    }

    /// Keeps evenly spaced landmarks, dropping every other one when there are too many.
    static void markPlace(ImageClass &tally, std::uint64_t row)
    {
        std::vector<Landmark> &marks = tally.landmarks;
        const std::uint64_t spacing = marks.size() < 2 ? 1 : marks[1].position;
        if (tally.count % spacing == 0)
            marks.push_back({row, tally.count});
        if (marks.size() > mostLandmarks)
            std::erase_if(marks, [=](Landmark mark) { return mark.position % (2 * spacing) != 0; });
    }

    ValueRange m_range;
    std::size_t m_values;
    bool m_hasClasses;
    Reservation m_memory;
    std::size_t m_sumsTaken = 0;
    std::uint64_t m_images = 0;
    std::vector<double> m_sums;
    std::vector<double> m_squares;
    std::array<std::uint64_t, 4 * pixelBins> m_bins{};
    QHash<QString, ImageClass> m_classes; ///< With sums in the place of means.
};

} // namespace

Landmark ImageClass::landmarkFor(std::uint64_t position) const
{
    const auto after = std::ranges::upper_bound(landmarks, position, {}, &Landmark::position);
    return after == landmarks.begin() ? Landmark() : after[-1];
}

const ImageClass *ImageSummary::classOf(const QString &label) const
{
    const auto found = std::ranges::find(classes, label, &ImageClass::label);
    return found == classes.end() ? nullptr : &*found;
}

void summariseImages(const ImageSet &set, Job &job,
                     const std::function<void(ImageSummary)> &onSnapshot)
{
    constexpr qint64 millisecondsApart = 100;
    ImageTally tally(set);
    QElapsedTimer sinceSnapshot;
    sinceSnapshot.start();
    scanImages(set, {.preview = true}, job, [&](const Image &image) {
        tally.add(image);
        if (sinceSnapshot.hasExpired(millisecondsApart)) {
            onSnapshot(tally.summary(false));
            sinceSnapshot.restart();
        }
        return Commit();
    });
    onSnapshot(tally.summary(true));
}

} // namespace riffle

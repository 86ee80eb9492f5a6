#include "recipe/sample.h"

#include "core/wording.h"
#include "steps/spill/row_hash.h"

#include <array>
#include <cmath>

namespace riffle {

namespace {

struct Vehicle
{
    std::string_view name;
    double lastShare; ///< Its rows end at this share of the table.
    double distance;  ///< Typical, in km.
    double weight;    ///< Typical, in kg.
    double speed;     ///< In km/h.
};

constexpr std::array<Vehicle, 4> vehicles{{{"bicycle", 0.22, 2.5, 1.5, 15},
                                           {"scooter", 0.50, 5, 3, 26},
                                           {"van", 0.86, 12, 14, 34},
                                           {"truck", 1, 24, 60, 42}}};
constexpr std::array<std::string_view, 6> districts{"Centre",    "Harbour",  "Old Town",
                                                    "Riverside", "Hillside", "Airport"};

/// One row's random numbers. Plain arithmetic only, which every machine rounds alike.
class Draws
{
public:
    explicit Draws(std::uint64_t row)
        : m_state(mixBits(row))
    {
    }

    double uniform() { return double(mixBits(++m_state) >> 11) * 0x1p-53; }
    /// Bell-shaped around 1, between 0 and 2.
    double bell()
    {
        double sum = 0;
        for (int draw = 0; draw < 4; ++draw)
            sum += uniform();
        return sum / 2;
    }
    /// Around 1, with a long tail to the right.
    double skewed()
    {
        const double root = bell();
        return 0.1 + root * root;
    }

private:
    std::uint64_t m_state;
};

double hundredths(double value)
{
    return std::round(value * 100) / 100;
}

void appendDelivery(std::uint64_t row, std::uint64_t rows, StoredBatch &batch)
{
    constexpr std::int64_t firstDay = 19'723; // 2024-01-01
    const Vehicle &vehicle =
        *std::ranges::upper_bound(vehicles, double(row) / double(rows), {}, &Vehicle::lastShare);
    Draws draws(row);
    const double distance = vehicle.distance * draws.skewed();
    const double minutes = 4 + 60 * distance / (vehicle.speed * (0.5 + draws.bell() / 2));
    const double place = draws.uniform();
    const bool late = draws.uniform() < minutes / 200;

    batch.column(0).appendInteger(std::int64_t(row) + 1);
    batch.column(1).appendInteger(firstDay + std::int64_t(366 * std::sqrt(draws.uniform())));
    batch.column(2).appendText(districts[std::size_t(place * place * districts.size())]);
    batch.column(3).appendReal(hundredths(distance));
    batch.column(4).appendReal(
        draws.uniform() < 0.03 ? Column::missingReal : hundredths(vehicle.weight * draws.skewed()));
    batch.column(5).appendInteger(std::int64_t(minutes));
    batch.column(6).appendInteger(late ? 1 : 0);
    batch.column(7).appendText(vehicle.name);
}

class SampleSource final : public Source
{
public:
    explicit SampleSource(std::uint64_t rows)
        : m_rows(rows)
    {
    }

    QString name() const override { return QLatin1String(sampleFileName); }
    QString format() const override { return QStringLiteral("generated"); }
    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_rows; }
    std::uint64_t estimatedBytes() const override { return m_rows * bytesPerRow; }
    QList<Note> notes() const override
    {
        return {{tr("This sample is generated: its deliveries are made up.")}};
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        Workers workers(job, scan.bytesPerWorker + MiB);
        workers.run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
            StoredBatch batch(m_schema);
            batch.firstRow = (scan.from / rowsPerBatch + index) * rowsPerBatch;
            if (batch.firstRow >= std::min(m_rows, scan.until))
                return std::nullopt;
            const std::uint64_t end = std::min(m_rows, batch.firstRow + rowsPerBatch);
            for (std::uint64_t row = batch.firstRow; row < end; ++row)
                appendDelivery(row, m_rows, batch);
            batch.finish();
            job.report(end * bytesPerRow, estimatedBytes());
            return visit(batch, worker);
        });
    }

private:
    static constexpr std::uint64_t rowsPerBatch = 4096;
    static constexpr std::uint64_t bytesPerRow = 85;

    std::uint64_t m_rows;
    std::shared_ptr<const Schema> m_schema =
        std::make_shared<Schema>(Schema{.fields = {{"delivery", Type::Integer},
                                                   {"date", Type::Date},
                                                   {"district", Type::Text},
                                                   {"distance_km", Type::Real},
                                                   {"weight_kg", Type::Real},
                                                   {"minutes", Type::Integer},
                                                   {"late", Type::Boolean},
                                                   {"vehicle", Type::Text}},
                                        .label = 7});
};

} // namespace

std::shared_ptr<Source> sampleSource(std::uint64_t rows)
{
    return std::make_shared<SampleSource>(rows);
}

} // namespace riffle

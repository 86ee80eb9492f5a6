#include "steps/fit/ranks.h"

#include "core/resources.h"
#include "steps/fit/pool.h"

namespace riffle {

namespace {

/// Looks at the keys of one range of one set during one pass.
class Probe
{
public:
    static constexpr unsigned binBits = 11;

    Probe() = default;
    Probe(const RankQuery &query, std::size_t mostHeld)
        : m_set(query.set)
        , m_lowest(query.lowest)
        , m_span(query.highest - query.lowest)
        , m_shift(std::max(int(std::bit_width(m_span)) - int(binBits), 0))
    {
        if (query.size <= mostHeld)
            m_keys.reserve(query.size);
        else
            m_bins.resize(std::size_t(1) << binBits);
    }

    std::size_t set() const { return m_set; }
    bool serves(const RankQuery &query) const
    {
        return query.set == m_set && query.lowest == m_lowest;
    }
    std::size_t bytes() const
    {
        return sizeof *this + m_keys.capacity() * sizeof(std::uint64_t)
               + m_bins.size() * sizeof(Bin);
    }

    void see(std::uint64_t key)
    {
        if (key - m_lowest > m_span)
            return;
        if (m_bins.empty()) {
            m_keys.push_back(key);
            return;
        }
        Bin &bin = m_bins[(key - m_lowest) >> m_shift];
        ++bin.size;
        bin.lowest = std::min(bin.lowest, key);
        bin.highest = std::max(bin.highest, key);
    }

    /// Adds what the same probe saw of other keys.
    void merge(const Probe &other)
    {
        m_keys.insert(m_keys.end(), other.m_keys.begin(), other.m_keys.end());
        for (std::size_t i = 0; i < m_bins.size(); ++i) {
            const Bin &more = other.m_bins[i];
            m_bins[i] = {m_bins[i].size + more.size, std::min(m_bins[i].lowest, more.lowest),
                         std::max(m_bins[i].highest, more.highest)};
        }
    }

    /// Only what was seen, which is all that merge() and narrow() need.
    friend void passParts(ValueBytes &pass, Probe &probe) { pass(probe.m_keys, probe.m_bins); }

    void narrow(RankQuery &query)
    {
        if (query.rank < m_keys.size()) {
            std::ranges::nth_element(m_keys, m_keys.begin() + std::ptrdiff_t(query.rank));
            query.lowest = query.highest = m_keys[query.rank];
            return;
        }
        for (const Bin &bin : m_bins) {
            if (query.rank < bin.size) {
                query = {query.set, query.rank, bin.size, bin.lowest, bin.highest};
                return;
            }
            query.rank -= bin.size;
        }
        query.lowest = query.highest; // The input changed, which its source reports.
    }

private:
    struct Bin
    {
        std::uint64_t size = 0;
        std::uint64_t lowest = UINT64_MAX;
        std::uint64_t highest = 0;
    };

    std::size_t m_set = 0;
    std::uint64_t m_lowest = 0;
    std::uint64_t m_span = 0;
    int m_shift = 0;
    std::vector<std::uint64_t> m_keys;
    std::vector<Bin> m_bins;
};

std::vector<Probe> shownKeys(std::vector<Probe> probes, const KeyPass &pass)
{
    // The probes of set s are those from starts[s] up to starts[s + 1].
    std::vector<std::uint32_t> starts(probes.back().set() + 2);
    for (const Probe &probe : probes)
        ++starts[probe.set() + 1];
    for (std::size_t set = 1; set < starts.size(); ++set)
        starts[set] += starts[set - 1];

    pass([&](std::span<const SetKey> keys) {
        for (const auto &[set, key] : keys) {
            if (set + 1 >= starts.size())
                continue;
            for (std::size_t probe = starts[set]; probe < starts[set + 1]; ++probe)
                probes[probe].see(key);
        }
    });
    return probes;
}

void mergeProbes(std::vector<Probe> &all, const std::vector<Probe> &more)
{
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i].merge(more[i]);
}

} // namespace

std::vector<std::uint64_t> keysAtRanks(std::vector<RankQuery> queries, const KeyPass &pass,
                                       Pool *pool)
{
    // The pieces of a table must lay out the same probes, whatever memory each has.
    const Reservation memory =
        pool ? Reservation(16 * MiB, 16 * MiB)
             : Reservation(2 * MiB, std::min(64 * MiB, Reservation::available() / 2));
    const std::size_t mostHeld =
        std::clamp<std::size_t>(memory.bytes() / 8 / (queries.size() + 1), 6000, 100'000);
    for (;;) {
        std::vector<Probe> probes;
        std::vector<std::pair<RankQuery *, std::size_t>> asked;
        std::size_t bytes = 0;
        for (RankQuery &query : queries) {
            if (query.lowest == query.highest)
                continue;
            if (probes.empty() || !probes.back().serves(query)) {
                if (bytes > memory.bytes())
                    break;
                bytes += probes.emplace_back(query, mostHeld).bytes();
            }
            asked.emplace_back(&query, probes.size() - 1);
        }
        if (probes.empty())
            break;
        probes = pooled(
            pool, [&] { return shownKeys(std::move(probes), pass); }, mergeProbes);
        for (const auto &[query, probe] : asked)
            probes[probe].narrow(*query);
    }

    std::vector<std::uint64_t> keys;
    keys.reserve(queries.size());
    for (const RankQuery &query : queries)
        keys.push_back(query.lowest);
    return keys;
}

} // namespace riffle

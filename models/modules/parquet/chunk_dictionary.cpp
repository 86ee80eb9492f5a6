#include "modules/parquet/chunk_dictionary.h"

#include "core/resources.h"

#include <bit>

namespace riffle::pq {

namespace {

constexpr std::size_t mostEntries = 32768;
constexpr std::size_t mostEntryBytes = MiB;

/// Numbers go by their bits, which tells 0.0 from -0.0 and finds a NaN again.
template<typename Value>
auto keyOf(const Value &value)
{
    if constexpr (std::is_same_v<Value, parquet::ByteArray>)
        return std::string_view(reinterpret_cast<const char *>(value.ptr), value.len);
    else if constexpr (sizeof(Value) == sizeof(std::uint32_t))
        return std::bit_cast<std::uint32_t>(value);
    else
        return std::bit_cast<std::uint64_t>(value);
}

template<typename Key>
class Coder
{
public:
    explicit Coder(std::size_t most)
        : m_most(most)
    {
        rehash(256);
    }

    /// False when the dictionary is full.
    template<typename Value>
    bool code(std::span<const Value> values, std::uint16_t *codes)
    {
        for (const Value &value : values) {
            std::uint16_t code = slotOf(keyOf(value)).code;
            if (code == vacant) [[unlikely]] {
                code = std::uint16_t(m_made.size);
                if (!add(keyOf(value)))
                    return false;
            }
            *codes++ = code;
        }
        return true;
    }

    ChunkDictionary &made() { return m_made; }

private:
    static constexpr std::uint16_t vacant = UINT16_MAX;

    struct Slot
    {
        Key key{};
        std::uint16_t code = vacant;
    };

    Slot &slotOf(Key key)
    {
        std::uint64_t hash = std::hash<Key>()(key);
        hash = (hash ^ hash >> 32U) * 0x9E3779B97F4A7C15 >> m_shift;
        while (m_slots[hash].key != key && m_slots[hash].code != vacant) [[unlikely]]
            hash = (hash + 1) & (m_slots.size() - 1);
        return m_slots[hash];
    }

    void rehash(std::size_t slotCount)
    {
        const std::vector<Slot> old = std::exchange(m_slots, std::vector<Slot>(slotCount));
        m_shift = std::countl_zero(slotCount) + 1;
        for (const Slot &slot : old) {
            if (slot.code != vacant)
                slotOf(slot.key) = slot;
        }
    }

    [[gnu::noinline]] bool add(Key key)
    {
        if (m_made.size == m_most || m_made.entries.size() > mostEntryBytes)
            return false;
        if constexpr (std::is_same_v<Key, std::string_view>) {
            const auto length = std::uint32_t(key.size());
            m_made.entries.append({reinterpret_cast<const char *>(&length), sizeof length});
            m_made.entries.append(key);
        } else {
            m_made.entries.append({reinterpret_cast<const char *>(&key), sizeof key});
        }
        slotOf(key) = {key, std::uint16_t(m_made.size++)};
        if (4 * m_made.size > m_slots.size())
            rehash(4 * m_slots.size());
        return true;
    }

    std::size_t m_most;
    std::vector<Slot> m_slots;
    int m_shift = 0;
    ChunkDictionary m_made;
};

template<typename Value>
std::optional<ChunkDictionary> coded(std::span<const LeafValues> chunk,
                                     std::span<const Value> declared)
{
    std::size_t count = 0;
    for (const LeafValues &leaf : chunk)
        count += leaf.count;
    if (count == 0)
        return std::nullopt;
    Coder<decltype(keyOf(Value()))> coder(std::min(mostEntries, declared.size() + count / 2 + 16));
    ChunkDictionary &made = coder.made();
    if (!coder.code(declared, Buffer<std::uint16_t>(declared.size()).data()))
        return std::nullopt;
    made.codes.reserve(count);
    // Where nearly all of the first so many values differ, the rest are not tried.
    const std::size_t valuesTried = std::clamp<std::size_t>(count / 8, 64, 2048);
    Buffer<Value> store;
    for (const LeafValues &leaf : chunk) {
        for (std::span<const Value> rest = valuesOf(leaf, store); !rest.empty();) {
            const std::span<const Value> some = rest.first(std::min(rest.size(), valuesTried));
            rest = rest.subspan(some.size());
            if (!coder.code(some, made.codes.extend(some.size())))
                return std::nullopt;
            if (declared.empty() && made.codes.size() >= valuesTried
                && 100 * made.size > 97 * made.codes.size())
                return std::nullopt;
        }
    }
    return std::move(made);
}

} // namespace

std::optional<ChunkDictionary> dictionaryOf(std::span<const LeafValues> chunk,
                                            parquet::Type::type physical,
                                            const std::vector<std::string> &declared)
{
    return withPhysical(physical, [&]<typename Stored>(Stored) -> std::optional<ChunkDictionary> {
        using Value = typename Stored::c_type;
        if constexpr (std::is_same_v<Value, bool>)
            return std::nullopt;
        else if constexpr (std::is_arithmetic_v<Value>)
            return coded<Value>(chunk, {});
        else
            return coded<Value>(chunk, std::vector<Value>(declared.begin(), declared.end()));
    });
}

} // namespace riffle::pq

#include "steps/fit/dictionary.h"

#include "core/value_text.h"

#include <array>
#include <xxhash.h>

namespace riffle {

namespace {

/// Texts shorter than this are told apart by their quickHash() alone.
constexpr std::size_t shortText = 8;

inline std::uint64_t quickHash(std::string_view text)
{
    const std::size_t size = text.size();
    if (size >= shortText)
        return frozenHash(text) | 1;
    const auto byte = [&](std::size_t at) {
        return std::uint64_t(std::uint8_t(text[at])) << 8 * at;
    };
    std::uint64_t bytes = 0;
    if (size >= 4) {
        std::uint32_t front = 0;
        std::uint32_t back = 0;
        std::memcpy(&front, text.data(), 4);
        std::memcpy(&back, text.data() + size - 4, 4);
        bytes = front | std::uint64_t(back) << 8 * (size - 4);
    } else if (size > 0) {
        bytes = byte(0) | byte(size / 2) | byte(size - 1);
    }
    // An odd factor loses nothing, and the result stays even, unlike a long text's.
    return (bytes << 4 | size << 1) * 0x9E3779B97F4A7C15;
}

/// Spelling a number is slow, so the codes of recent ones are remembered.
template<typename Number, typename Spell, typename Code>
void codeNumbers(const Column &values, const Number *numbers, Spell spell, Code code,
                 std::int32_t *codes)
{
    struct Recent
    {
        std::uint64_t bits = 0;
        std::int32_t code = Dictionary::missing;
    };
    std::array<Recent, 256> recent{};
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (values.missing[row]) {
            codes[row] = Dictionary::missing;
            continue;
        }
        const auto bits = std::bit_cast<std::uint64_t>(numbers[row]);
        Recent &known = recent[bits * 0x9E3779B97F4A7C15 >> 56];
        if (known.code == Dictionary::missing || known.bits != bits) {
            std::array<char, longestValueText> text{};
            known = {bits, code({text.data(), spell(numbers[row], text.data())})};
        }
        codes[row] = known.code;
    }
}

template<typename Code>
void codeCells(const Column &values, Buffer<std::int32_t> &codes, Code code)
{
    codes.resize(values.size());
    if (isTextual(values.type)) {
        for (std::size_t row = 0; row < values.size(); ++row)
            codes[row] = values.missing[row] ? Dictionary::missing : code(values.texts[row]);
    } else if (values.type == Type::Real) {
        codeNumbers(values, values.reals.data(), formatReal, code, codes.data());
    } else {
        const auto spell = [&](std::int64_t value, char *out) {
            return formatInteger(value, values.type, out);
        };
        codeNumbers(values, values.integers.data(), spell, code, codes.data());
    }
}

} // namespace

Dictionary::Dictionary(const std::vector<std::string> &values)
{
    for (const std::string &value : values)
        add(value);
}

inline std::size_t Dictionary::slotOf(std::string_view value, std::uint64_t hash) const
{
    for (std::size_t place = hash >> 32;; ++place) {
        place &= m_slots.size() - 1;
        const Slot &slot = m_slots[place];
        if (slot.code == absent
            || (slot.hash == hash && (value.size() < shortText || m_values[slot.code] == value)))
            return place;
    }
}

std::int32_t Dictionary::add(std::string_view value)
{
    const std::uint64_t hash = quickHash(value);
    Slot &slot = m_slots[slotOf(value, hash)];
    if (slot.code != absent)
        return slot.code;
    slot = {hash, std::int32_t(size())};
    m_values.push_back(m_text.copy(value));
    m_textBytes += value.size();
    if (size() * 2 > m_slots.size())
        grow();
    return std::int32_t(size() - 1);
}

std::int32_t Dictionary::find(std::string_view value) const
{
    return m_slots[slotOf(value, quickHash(value))].code;
}

void Dictionary::addAll(const Column &values, Buffer<std::int32_t> &codes)
{
    codeCells(values, codes, [this](std::string_view value) { return add(value); });
}

void Dictionary::findAll(const Column &values, Buffer<std::int32_t> &codes) const
{
    codeCells(values, codes, [this](std::string_view value) { return find(value); });
}

void Dictionary::grow()
{
    for (const Slot &slot : std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 2))) {
        if (slot.code != absent)
            m_slots[slotOf(m_values[slot.code], slot.hash)] = slot;
    }
}

std::uint64_t frozenHash(std::string_view text, std::uint64_t seed)
{
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

} // namespace riffle

#pragma once

#include "core/column.h"

#include <array>

namespace riffle {

/// A number's text in a fixed size, so that it is copied in one move.
struct NumberSlot
{
    std::array<char, 31> text;
    std::uint8_t size;

    char *put(char *out) const
    {
        const std::size_t count = size;
        std::memcpy(out, this, sizeof *this);
        return out + count;
    }
};

/// Fills a slot for each row with the cell's own spelling. The size is 0 where that will not do: it
/// is long or no JSON, or the value is missing or whole ("1.234" may have meant 1234, and "7" would
/// come back as an integer).
void keepJsonSpellings(const Column &reals, const Column &texts, NumberSlot *numbers);

} // namespace riffle

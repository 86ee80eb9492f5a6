#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace riffle::arff {

constexpr std::string_view defaultDatePattern = "yyyy-MM-dd'T'HH:mm:ss";

/// A pattern of Java's SimpleDateFormat, with English names.
class DatePattern
{
public:
    /// Nothing when it counts by weeks or eras, or is no pattern.
    static std::optional<DatePattern> compile(std::string_view pattern);

    bool hasTime() const { return m_hasTime; }
    /// Microseconds since 1970; in UTC where the text names a zone.
    std::optional<std::int64_t> parse(std::string_view text) const;

private:
    /// A run of one pattern letter or, with a count of 0, a character that stands for itself.
    struct Part
    {
        char letter = 0;
        std::size_t count = 0;

        bool isNumber() const;
    };

    std::vector<Part> m_parts;
    bool m_hasTime = false;
};

} // namespace riffle::arff

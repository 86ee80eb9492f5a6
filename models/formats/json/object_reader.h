#pragma once

#include "core/arena.h"
#include "formats/json/key_tree.h"

#include <span>

namespace riffle::json {

/// A record that is no JSON object.
struct Malformed
{
    const char *place; ///< In the record's text.
    QString cause;
    std::optional<Type> wanted{}; ///< Set where the JSON is sound, but a value is not of this type.
};

/// Where the values of some records lie in their text.
struct ValueGrid
{
    const char *text = nullptr;
    /// For each row and key, the two bounds that CellRun takes. Null and absent values are empty.
    Buffer<std::uint32_t> bounds;
    std::size_t stride = 0;
    std::vector<Kinds> kinds; ///< The coarse ones, for each key.
    bool sawOtherKeys = false;
};

// All of these use simdjson, and need Buffer's padding after the text. They throw Malformed.

/// Adds the record's keys and the kinds of its values to the tree, and checks every value.
void surveyRecord(std::string_view record, KeyTree &keys, const ReadOptions &options);

/// Finds the values of known keys in records that lie in one stretch of text.
void locateValues(std::span<const std::string_view> records, const KeyTree &keys, ValueGrid &grid);

/// A string's content, an array or object without its blanks, and anything else as it is.
std::string_view textOfValue(std::string_view value, Arena &arena);

} // namespace riffle::json

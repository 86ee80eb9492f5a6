#pragma once

#include "formats/values/type_evidence.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace riffle::json {

/// What values have been seen, as bits.
using Kinds = std::uint16_t;
namespace kind {
// Told by a value's first character.
constexpr Kinds number = 1;
constexpr Kinds boolean = 2;
constexpr Kinds string = 4;
constexpr Kinds nested = 8;
constexpr Kinds coarse = number | boolean | string | nested;
// Told by reading it. Marks for a missing cell have none of these.
constexpr Kinds integer = 16;
constexpr Kinds hugeInteger = 32; ///< It would not survive as a real.
constexpr Kinds real = 64;
constexpr Kinds truth = 128;
constexpr Kinds spelled = 256; ///< A string that the key's evidence tells more about.
constexpr Kinds text = 512;
} // namespace kind

constexpr std::size_t mostKeys = 10'000;
/// Objects deeper than this stay JSON text.
constexpr std::size_t deepestColumn = 8;

/// The keys of a file's objects and of the objects in them, in the order of their first use.
class KeyTree
{
public:
    using Id = std::uint32_t;
    static constexpr Id root = 0;

    struct Key
    {
        std::string name{};
        /// With its closing quote, when it needs no escapes: what to expect in the file.
        std::string spelled{};
        QString path{}; ///< "user.id"
        Id parent = root;
        Id firstChild = root; ///< The root stands for none, here and below.
        Id lastChild = root;
        Id nextSibling = root;
        std::size_t depth = 0;
        bool flattens = true; ///< An object under it gives columns, not text.
        std::vector<std::string> missingMarks{};
        Kinds kinds = 0;
        TypeEvidence strings{}; ///< Incomplete once the kinds include text.
    };

    KeyTree()
        : m_keys(1)
    {
    }

    std::size_t size() const { return m_keys.size(); }
    const Key &operator[](Id id) const { return m_keys[id]; }
    void note(Id id, Kinds kinds) { m_keys[id].kinds |= kinds; }
    /// For a string that is no mark.
    void noteString(Id id, std::string_view text);

    /// The root when there is none.
    Id find(Id parent, std::string_view name) const;
    Id findOrAdd(Id parent, std::string_view name, const ReadOptions &options);
    void merge(const KeyTree &other, const ReadOptions &options);
    /// The keys that are columns, with those of one object side by side.
    std::vector<Id> columns(Id under = root) const;

private:
    std::vector<Key> m_keys;
    std::map<std::pair<Id, std::string>, Id> m_byName;
};

} // namespace riffle::json

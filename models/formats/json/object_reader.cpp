#include "formats/json/object_reader.h"

#include "core/wording.h"
#include "formats/json/record_layout.h"
#include "formats/text/escaping.h"
#include "formats/values/numbers.h"
#include "formats/values/words.h"

#include <simdjson.h>

namespace riffle::json {

namespace {

namespace ondemand = simdjson::ondemand;
using Id = KeyTree::Id;

ondemand::parser &threadsParser()
{
    thread_local ondemand::parser parser;
    return parser;
}

/// 0 for null, and for the NaN that Python writes in its place.
Kinds coarseKindOf(std::string_view value)
{
    switch (value.front()) {
    case '"':
        return kind::string;
    case '[':
    case '{':
        return kind::nested;
    case 't':
    case 'f':
        if (value == "true" || value == "false")
            return kind::boolean;
        break;
    case 'n':
    case 'N':
        if (value == "null" || value == "NaN")
            return 0;
        break;
    default:
        if (isDigit(value.front()) || value.front() == '-' || value == "Infinity")
            return kind::number;
    }
    throw Malformed{value.data(), tr("%1 is no JSON value.").arg(quotedExcerpt(value))};
}

/// Hands a sink the values of one record, by key. The sink has keys(), keyNamed(), take() and
/// takeOther().
template<typename Sink>
class ObjectWalk
{
public:
    ObjectWalk(std::string_view record, Sink &sink)
        : m_record(record)
        , m_sink(sink)
    {
    }

    void run()
    {
        if (m_record.front() != '{') {
            throw Malformed{
                m_record.data(),
                tr("Expected an object in braces, but found %1.").arg(quotedExcerpt(m_record))};
        }
        ondemand::document document;
        ondemand::object object;
        check(threadsParser()
                  .iterate(m_record.data(), m_record.size(), m_record.size() + Bytes::padding)
                  .get(document));
        check(document.get_object().get(object));
        walk(object, KeyTree::root);
        if (const char *rest = nullptr; document.current_location().get(rest) == simdjson::SUCCESS)
            throw Malformed{rest, tr("Something follows the object.")};
    }

private:
    void walk(ondemand::object &object, Id parent)
    {
        Id expected = m_sink.keys()[parent].firstChild;
        for (auto next : object) {
            ondemand::field field;
            check(std::move(next).get(field));
            const Id id = identify(field, parent, expected);
            ondemand::value &value = field.value();
            std::string_view text = value.raw_json_token();
            if (id == KeyTree::root) {
                m_sink.takeOther();
                continue;
            }
            expected = m_sink.keys()[id].nextSibling;
            if (text.empty() || std::uint8_t(text.front()) <= ' ')
                check(simdjson::TAPE_ERROR);
            if (text.front() == '{') {
                ondemand::object inner;
                check(value.get_object().get(inner));
                if (m_sink.keys()[id].flattens) {
                    walk(inner, id);
                    continue;
                }
                check(inner.raw_json().get(text));
            } else if (text.front() == '[') {
                ondemand::array inner;
                check(value.get_array().get(inner));
                check(inner.raw_json().get(text));
            }
            if (text.data() + text.size() >= m_record.data() + m_record.size())
                check(simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
            m_sink.take(id, withoutTrailingSpace(text));
        }
    }

    /// Keys mostly come in the order of the tree, and then one comparison settles it.
    Id identify(ondemand::field &field, Id parent, Id expected)
    {
        const char *key = field.key().raw();
        const std::string &spelled = m_sink.keys()[expected].spelled;
        if (!spelled.empty()
            && std::string_view(key, m_record.data() + m_record.size()).starts_with(spelled))
            return expected;
        std::string_view name;
        check(field.unescaped_key().get(name));
        return m_sink.keyNamed(parent, name);
    }

    void check(simdjson::error_code code) const
    {
        if (code != simdjson::SUCCESS) [[unlikely]]
            throw Malformed{m_record.data(), causeOf(code)};
    }

    static QString causeOf(simdjson::error_code code)
    {
        switch (code) {
        case simdjson::UNCLOSED_STRING:
            return tr("A string in this object is never closed.");
        case simdjson::UNESCAPED_CHARS:
            return tr("A string in this object holds a tab or a line break that is not escaped.");
        case simdjson::INCOMPLETE_ARRAY_OR_OBJECT:
            return tr("This object does not end with its closing brace.");
        case simdjson::UTF8_ERROR:
            return tr("This object is not UTF-8 text.");
        default:
            return tr("This object is not valid JSON: a comma, colon, quote or bracket is missing "
                      "or misplaced.");
        }
    }

    std::string_view m_record;
    Sink &m_sink;
};

[[noreturn]] void refuseRepeat(const KeyTree::Key &key, std::string_view value)
{
    throw Malformed{value.data(), tr("The key “%1” comes twice in this object.").arg(key.path)};
}

Kinds kindOfNumber(std::string_view value)
{
    const Number number = parseNumber(value);
    if (number.isNumber()) {
        return number.kind == Number::Kind::Real ? kind::real
               : number.fitsReal()               ? kind::integer
                                                 : kind::hugeInteger;
    }
    if (value.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        throw Malformed{value.data(), tr("%1 is no JSON number.").arg(quotedExcerpt(value))};
    return kind::text;
}

struct SurveySink
{
    KeyTree &tree;
    const ReadOptions &options;
    std::vector<bool> taken{};
    Arena arena{};

    const KeyTree &keys() const { return tree; }
    Id keyNamed(Id parent, std::string_view name) { return tree.findOrAdd(parent, name, options); }
    void takeOther() { }
    void take(Id id, std::string_view value)
    {
        const Kinds coarse = coarseKindOf(value);
        if (coarse == 0)
            return;
        taken.resize(tree.size());
        if (taken[id])
            refuseRepeat(tree[id], value);
        taken[id] = true;

        const std::string_view text = coarse == kind::string ? textOfValue(value, arena) : value;
        const Kinds fine = coarse == kind::number    ? kindOfNumber(text)
                           : coarse == kind::boolean ? kind::truth
                                                     : kind::text;
        tree.note(id, coarse);
        if (std::ranges::count(tree[id].missingMarks, text) > 0)
            return;
        if (coarse != kind::string)
            tree.note(id, fine);
        else if (!isNullWord(trimmed(text)))
            tree.noteString(id, text);
    }
};

struct GridSink
{
    const KeyTree &tree;
    ValueGrid &grid;
    std::uint32_t *row = nullptr;

    const KeyTree &keys() const { return tree; }
    Id keyNamed(Id parent, std::string_view name) const { return tree.find(parent, name); }
    void takeOther() { grid.sawOtherKeys = true; }
    void take(Id id, std::string_view value)
    {
        const Kinds coarse = coarseKindOf(value);
        if (coarse == 0)
            return;
        std::uint32_t *bounds = row + 2 * id;
        if (bounds[1] != 0) [[unlikely]]
            refuseRepeat(tree[id], value);
        bounds[0] = std::uint32_t(value.data() - grid.text) - 1;
        bounds[1] = std::uint32_t(value.data() + value.size() - grid.text);
        grid.kinds[id] |= coarse;
    }
};

} // namespace

void surveyRecord(std::string_view record, KeyTree &keys, const ReadOptions &options)
{
    SurveySink sink{keys, options};
    ObjectWalk(record, sink).run();
}

void locateValues(std::span<const std::string_view> records, const KeyTree &keys, ValueGrid &grid)
{
    grid.text = records.front().data();
    grid.stride = 2 * keys.size();
    grid.kinds.assign(keys.size(), 0);
    grid.sawOtherKeys = false;
    grid.bounds.resize(records.size() * grid.stride);
    for (std::size_t at = 0; at < grid.bounds.size(); at += 2) {
        grid.bounds[at] = UINT32_MAX;
        grid.bounds[at + 1] = 0;
    }
    GridSink sink{keys, grid, grid.bounds.data()};
    for (const std::string_view record : records) {
        ObjectWalk(record, sink).run();
        sink.row += grid.stride;
    }
}

std::string_view textOfValue(std::string_view value, Arena &arena)
{
    if (value.front() == '[' || value.front() == '{') {
        std::size_t size = 0;
        if (simdjson::minify(value.data(), value.size(), arena.room(value.size()), size))
            return value;
        return arena.keep(size);
    }
    if (value.front() != '"')
        return value;
    if (value.back() != '"')
        throw Malformed{value.data(), tr("%1 is no JSON value.").arg(quotedExcerpt(value))};
    std::string_view content = value.substr(1, value.size() - 2);
    if (!mayHoldMark(content, '\\'))
        return content;
    char *const start = arena.room(value.size());
    if (const char *end = takeToUnescape(content, {}, start); content.empty())
        return arena.keep(std::size_t(end - start));

    // Only a parser that has been given memory can unescape.
    thread_local ondemand::parser parser;
    std::string_view text;
    auto *room = reinterpret_cast<std::uint8_t *>(start);
    const ondemand::raw_json_string escaped(
        reinterpret_cast<const std::uint8_t *>(value.data() + 1));
    if ((parser.capacity() == 0 && parser.allocate(64))
        || parser.unescape(escaped, room).get(text)) {
        throw Malformed{
            value.data(),
            tr("%1 holds an escape that stands for no character.").arg(quotedExcerpt(value))};
    }
    return arena.keep(text.size());
}

} // namespace riffle::json

#include "formats/avro/json/json_transcoder.h"

#include "formats/avro/binary.h"
#include "formats/declared/declared_number.h"
#include "formats/declared/label_table.h"
#include "formats/text/text_blocks.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <simdjson.h>

#include <cmath>
#include <unordered_map>

namespace riffle::avro {

namespace {

using Json = simdjson::dom::element;
static_assert(simdjson::SIMDJSON_PADDING <= textMargin);

/// Python's writers leave NaN and Infinity bare, which is not JSON.
std::string withQuotedNonNumbers(std::string_view line)
{
    std::string quoted;
    for (bool inString = false; !line.empty();) {
        std::size_t size = inString && line.front() == '\\' ? 2 : 1;
        inString ^= line.front() == '"';
        const char *quote = "";
        for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
            if (!inString && line.starts_with(word)) {
                size = word.size();
                quote = "\"";
            }
        }
        quoted.append(quote).append(line.substr(0, size)).append(quote);
        line.remove_prefix(std::min(size, line.size()));
    }
    return quoted;
}

std::optional<double> realOf(Json json)
{
    double value = 0;
    std::string_view word;
    if (!json.get(value))
        return value;
    const auto named = json.get(word) ? std::nullopt : declaredReal(word);
    return named && !std::isfinite(*named) ? named : std::nullopt;
}

/// Each character stands for one byte.
bool appendLatin1(const DataType &type, std::string_view text, Bytes &out)
{
    const QString characters = toQString(text);
    const QByteArray bytes = characters.toLatin1();
    if (type.kind == Kind::Bytes)
        appendLong(bytes.size(), out);
    out.append(std::span(bytes.constData(), std::size_t(bytes.size())));
    return characters == QLatin1String(bytes)
           && (type.kind == Kind::Bytes || std::size_t(bytes.size()) == type.size);
}

} // namespace

class JsonTranscoder::Private
{
public:
    simdjson::dom::parser parser;
    Bytes *out = nullptr;
    QString complaint; ///< About the innermost field that did not fit.

    bool put(const DataType &type, Json json, int depth)
    {
        if (depth > deepestNesting)
            throw Malformed{tr("A value nests more than %1 levels deep.").arg(deepestNesting)};
        switch (type.kind) {
        case Kind::Null:
            return json.is_null();
        case Kind::Boolean:
            out->append(json.is_bool() && bool(json));
            return json.is_bool();
        case Kind::Int:
        case Kind::Long:
            appendLong(json.is_int64() ? std::int64_t(json) : 0, *out);
            return json.is_int64();
        case Kind::Float:
            return putReal<float>(json);
        case Kind::Double:
            return putReal<double>(json);
        case Kind::Union:
            return putUnion(type, json, depth + 1);
        case Kind::Record:
            return json.is_object() && putRecord(type, json, depth + 1);
        case Kind::Array:
            return json.is_array() && putArray(*type.items, json, depth + 1);
        case Kind::Map:
            return json.is_object() && putMap(*type.items, json, depth + 1);
        default:
            return json.is_string() && putString(type, std::string_view(json));
        }
    }

private:
    template<typename Number>
    bool putReal(Json json)
    {
        const std::optional<double> value = realOf(json);
        putRaw(Number(value.value_or(0)), out->extend(sizeof(Number)));
        return value.has_value();
    }

    bool putString(const DataType &type, std::string_view text)
    {
        if (type.kind == Kind::String) {
            appendBytes(text, *out);
            return true;
        }
        if (type.kind != Kind::Enum)
            return appendLatin1(type, text, *out);
        const std::uint32_t symbol =
            m_symbols.try_emplace(&type, type.symbols).first->second.find(text);
        appendLong(symbol, *out);
        return symbol != LabelTable::absent;
    }

    bool putUnion(const DataType &type, Json json, int depth)
    {
        simdjson::dom::object wrapper;
        if (!json.get(wrapper) && wrapper.size() == 1) {
            const auto [name, value] = *wrapper.begin();
            for (std::size_t branch = 0; branch < type.branches.size(); ++branch) {
                const std::string_view fullName = type.branches[branch]->name;
                if (name == fullName || name == fullName.substr(fullName.rfind('.') + 1)) {
                    appendLong(std::int64_t(branch), *out);
                    return put(*type.branches[branch], value, depth);
                }
            }
        }
        // Of several branches that hold other values only the first is tried, to stay linear.
        const std::size_t start = out->size();
        for (std::size_t branch = 0; branch < type.branches.size(); ++branch) {
            const Kind kind = type.branches[branch]->kind;
            out->resize(start);
            appendLong(std::int64_t(branch), *out);
            if (put(*type.branches[branch], json, depth))
                return true;
            if (json.is_object() ? kind == Kind::Record || kind == Kind::Map
                                 : json.is_array() && kind == Kind::Array)
                break;
        }
        return false;
    }

    bool putRecord(const DataType &type, simdjson::dom::object object, int depth)
    {
        auto next = object.begin();
        std::size_t used = 0;
        for (const Member &member : type.members) {
            Json value;
            if (next != object.end() && next.key() == member.name) {
                value = (next++).value();
            } else if (object.at_key(member.name).get(value)) {
                if (!putAbsent(member, depth))
                    return complain(tr("The field “%1” is absent.").arg(toQString(member.name)));
                continue;
            }
            ++used;
            if (!put(*member.type, value, depth)) {
                return complain(
                    tr("%1 does not fit the type of the field “%2”.")
                        .arg(quotedExcerpt(simdjson::minify(value)), toQString(member.name)));
            }
        }
        return object.size() == used
               || complain(tr("The record has a field that is not in the schema."));
    }

    /// Its default, or else null.
    bool putAbsent(const Member &member, int depth)
    {
        const auto [entry, isNew] = m_defaults.try_emplace(&member);
        if (isNew) {
            const QJsonValue given = member.json.value(u"default");
            const QByteArray text =
                QJsonDocument(QJsonArray{given.isUndefined() ? QJsonValue() : given}).toJson();
            if (m_defaultParser.parse_into_document(entry->second, text.toStdString()).error())
                throw Malformed{
                    tr("The default of “%1” cannot be read.").arg(toQString(member.name))};
        }
        return put(*member.type, entry->second.root().at(0).value(), depth);
    }

    bool putArray(const DataType &items, simdjson::dom::array array, int depth)
    {
        for (const Json item : array) {
            appendLong(1, *out);
            if (!put(items, item, depth))
                return false;
        }
        appendLong(0, *out);
        return true;
    }

    bool putMap(const DataType &values, simdjson::dom::object map, int depth)
    {
        for (const auto [key, value] : map) {
            appendLong(1, *out);
            appendBytes(key, *out);
            if (!put(values, value, depth))
                return false;
        }
        appendLong(0, *out);
        return true;
    }

    bool complain(const QString &cause)
    {
        if (complaint.isEmpty())
            complaint = cause;
        return false;
    }

    simdjson::dom::parser m_defaultParser;
    std::unordered_map<const Member *, simdjson::dom::document> m_defaults;
    std::unordered_map<const DataType *, LabelTable> m_symbols;
};

JsonTranscoder::JsonTranscoder()
    : d(std::make_unique<Private>())
{
}

JsonTranscoder::~JsonTranscoder() = default;

void JsonTranscoder::append(const DataType &type, std::string_view line, Bytes &out)
{
    Json json;
    if (d->parser.parse(line.data(), line.size(), false).get(json)
        && d->parser.parse(withQuotedNonNumbers(line)).get(json))
        throw Malformed{tr("The line is not valid JSON.")};
    d->out = &out;
    d->complaint.clear();
    if (!d->put(type, json, 0))
        throw Malformed{d->complaint.isEmpty() ? tr("The line holds no record.") : d->complaint};
}

} // namespace riffle::avro

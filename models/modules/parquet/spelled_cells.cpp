#include "modules/parquet/spelled_cells.h"

#include "formats/text/json_string.h"

#include <QByteArray>

#include <arrow/scalar.h>
#include <parquet/exception.h>

namespace riffle::pq {

namespace {

using Id = arrow::Type;

std::optional<std::string_view> bytesAt(const arrow::Array &array, std::int64_t row)
{
    switch (array.type_id()) {
    case Id::STRING:
    case Id::BINARY:
        return static_cast<const arrow::BinaryArray &>(array).GetView(row);
    case Id::LARGE_STRING:
    case Id::LARGE_BINARY:
        return static_cast<const arrow::LargeBinaryArray &>(array).GetView(row);
    case Id::STRING_VIEW:
    case Id::BINARY_VIEW:
        return static_cast<const arrow::BinaryViewArray &>(array).GetView(row);
    case Id::FIXED_SIZE_BINARY:
        return static_cast<const arrow::FixedSizeBinaryArray &>(array).GetView(row);
    case Id::DICTIONARY: {
        const auto &coded = static_cast<const arrow::DictionaryArray &>(array);
        return bytesAt(*coded.dictionary(), coded.GetValueIndex(row));
    }
    default:
        return std::nullopt;
    }
}

bool holdsStrings(const arrow::DataType &type)
{
    if (type.id() == Id::DICTIONARY)
        return holdsStrings(*static_cast<const arrow::DictionaryType &>(type).value_type());
    return type.id() == Id::STRING || type.id() == Id::LARGE_STRING || type.id() == Id::STRING_VIEW;
}

std::string plainText(const arrow::Array &array, std::int64_t row)
{
    if (const auto bytes = bytesAt(array, row)) {
        // Older writers store text without saying so.
        const QByteArray raw = QByteArray::fromRawData(bytes->data(), qsizetype(bytes->size()));
        const bool isText =
            holdsStrings(*array.type()) || (raw.isValidUtf8() && !raw.contains('\0'));
        return isText ? std::string(*bytes) : "0x" + raw.toHex().toStdString();
    }
    PARQUET_ASSIGN_OR_THROW(const auto scalar, array.GetScalar(row));
    return scalar->ToString();
}

void appendJson(const arrow::Array &array, std::int64_t row, Bytes &out)
{
    const auto appendAll = [&](char open, std::int64_t count, char close, const auto &appendItem) {
        out.append(open);
        for (std::int64_t item = 0; item < count; ++item) {
            if (item > 0)
                out.append(',');
            appendItem(item);
        }
        out.append(close);
    };
    if (array.IsNull(row)) {
        out.append(std::string_view("null"));
    } else if (array.type_id() == Id::STRUCT) {
        const auto &record = static_cast<const arrow::StructArray &>(array);
        appendAll('{', record.num_fields(), '}', [&](std::int64_t field) {
            appendJsonString(record.type()->field(int(field))->name(), out);
            out.append(':');
            appendJson(*record.field(int(field)), row, out);
        });
    } else if (array.type_id() == Id::MAP) {
        const auto &map = static_cast<const arrow::MapArray &>(array);
        appendAll('{', map.value_length(row), '}', [&](std::int64_t entry) {
            appendJsonString(plainText(*map.keys(), map.value_offset(row) + entry), out);
            out.append(':');
            appendJson(*map.items(), map.value_offset(row) + entry, out);
        });
    } else if (arrow::is_list(array.type_id())) {
        PARQUET_ASSIGN_OR_THROW(const auto list, array.GetScalar(row));
        const arrow::Array &items = *static_cast<const arrow::BaseListScalar &>(*list).value;
        appendAll('[', items.length(), ']',
                  [&](std::int64_t item) { appendJson(items, item, out); });
    } else {
        const std::string text = plainText(array, row);
        const bool isNumber =
            arrow::is_numeric(array.type_id()) && !text.ends_with("inf") && text != "nan";
        if (isNumber || array.type_id() == Id::BOOL)
            out.append(text);
        else
            appendJsonString(text, out);
    }
}

template<typename Strings>
void viewAll(const arrow::Array &array, Column &out)
{
    for (std::size_t row = 0; row < out.size(); ++row)
        out.texts[row] = static_cast<const Strings &>(array).GetView(std::int64_t(row));
}

} // namespace

void spellCells(const arrow::Array &array, Type type, Column &out)
{
    out.reset(type, std::size_t(array.length()));
    const bool strings = holdsStrings(*array.type());
    const bool anyNull = array.null_count() > 0;
    if (!anyNull && array.type_id() == Id::STRING)
        return viewAll<arrow::StringArray>(array, out);
    if (!anyNull && array.type_id() == Id::LARGE_STRING)
        return viewAll<arrow::LargeStringArray>(array, out);
    Bytes json;
    for (std::size_t row = 0; row < out.size(); ++row) {
        const auto at = std::int64_t(row);
        if (anyNull && array.IsNull(at)) {
            out.setMissing(row);
        } else if (strings) {
            out.texts[row] = *bytesAt(array, at);
        } else if (arrow::is_nested(array.type_id())) {
            json.clear();
            appendJson(array, at, json);
            out.texts[row] = out.arena.copy(asText(json));
        } else {
            out.texts[row] = out.arena.copy(plainText(array, at));
        }
    }
}

} // namespace riffle::pq

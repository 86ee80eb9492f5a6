#pragma once

#include <QJsonObject>

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace riffle::avro {

/// The properties in which a schema keeps what Avro has no place for.
namespace property {
constexpr QLatin1String name{"riffle.name", 11};       ///< Of a field: the column's own name.
constexpr QLatin1String role{"riffle.role", 11};       ///< Of a field: "label" or "weight".
constexpr QLatin1String type{"riffle.type", 11};       ///< Of a string field: "text" or "category".
constexpr QLatin1String labels{"riffle.labels", 13};   ///< Of an enum: its symbols' own text.
constexpr QLatin1String shape{"riffle.shape", 12};     ///< Of a tensor's array or a sparse record.
constexpr QLatin1String element{"riffle.element", 14}; ///< Of a tensor's array.
constexpr QLatin1String firstIndex{"riffle.firstIndex", 17}; ///< Of a sparse tensor's record.
constexpr QLatin1String title{"riffle.title", 12};           ///< Of the table's record.
constexpr QLatin1String named{"riffle.named", 12};           ///< Of the table's record.
/// The values of `element`, in the order of Element.
inline constexpr std::array elementNames{"uint8", "int8",   "uint16", "int16",   "uint32",
                                         "int32", "uint64", "int64",  "float32", "float64"};
} // namespace property

enum class Kind : std::uint8_t {
    Null,
    Boolean,
    Int,
    Long,
    Float,
    Double,
    Bytes,
    String, // The primitives.
    Record,
    Enum,
    Array,
    Map,
    Fixed,
    Union,
};

enum class Logical : std::uint8_t { None, Decimal, Date, Time, Timestamp, Duration, Uuid };

struct DataType;

struct Member
{
    std::string name;
    const DataType *type = nullptr;
    QJsonObject json{};
    std::string jsonKey{}; ///< The name in quotes, and a colon.
};

/// One type of a schema. A record may lead back to itself.
struct DataType
{
    Kind kind = Kind::Null;
    /// The full name of a named type, else that of its kind: what marks its branch in JSON.
    std::string name{};
    QJsonObject json{};

    std::vector<Member> members{};            ///< Of a record.
    std::vector<const DataType *> branches{}; ///< Of a union.
    const DataType *items = nullptr;          ///< Of an array or map.
    std::vector<std::string> symbols{};       ///< Of an enum.
    std::size_t size = 0;                     ///< Of a fixed.

    Logical logical = Logical::None;
    int scale = 0; ///< Digits after the point: of a decimal, or of a time's seconds.
};

/// A parsed schema, which owns its types.
class AvroSchema
{
public:
    /// Throws Malformed. Names need not be legal, since some writers' are not.
    explicit AvroSchema(const QByteArray &json);
    AvroSchema(const AvroSchema &) = delete;

    const DataType &root() const { return *m_root; }

private:
    const DataType *parse(const QJsonValue &json, const QString &space, int depth);
    const DataType *lookUp(const QString &name, const QString &space) const;
    QString define(DataType &type, const QString &space);

    std::deque<DataType> m_types;
    std::map<QString, const DataType *> m_named;
    const DataType *m_root;
};

} // namespace riffle::avro

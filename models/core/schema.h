#pragma once

#include <QString>
#include <QStringList>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace riffle {

enum class Type : std::uint8_t { Integer, Real, Boolean, Date, DateTime, Category, Text, Tensor };

/// The name used on the command line and in recipes: "integer", "datetime".
QString typeName(Type type);
std::optional<Type> typeNamed(const QString &name);

constexpr bool isNumeric(Type type)
{
    return type == Type::Integer || type == Type::Real;
}

constexpr bool isTextual(Type type)
{
    return type == Type::Category || type == Type::Text;
}

constexpr bool isTime(Type type)
{
    return type == Type::Date || type == Type::DateTime;
}

/// What a tensor is made of, in this machine's byte order.
enum class Element : std::uint8_t { U8, I8, U16, I16, U32, I32, U64, I64, F32, F64 };

constexpr bool isReal(Element element)
{
    return element == Element::F32 || element == Element::F64;
}

/// Calls `action` with a zero of the C++ type that `element` stands for.
template<typename Action>
decltype(auto) withElement(Element element, Action &&action)
{
    // clang-format off
    switch (element) {
    case Element::U8: return action(std::uint8_t{});
    case Element::I8: return action(std::int8_t{});
    case Element::U16: return action(std::uint16_t{});
    case Element::I16: return action(std::int16_t{});
    case Element::U32: return action(std::uint32_t{});
    case Element::I32: return action(std::int32_t{});
    case Element::U64: return action(std::uint64_t{});
    case Element::I64: return action(std::int64_t{});
    case Element::F32: return action(float{});
    case Element::F64: break;
    }
    // clang-format on
    return action(double{});
}

std::size_t elementSize(Element element);

/// The description of one column.
struct Field
{
    QString name;
    /// A source says Category only when its format or the user declares one. Text that turns out
    /// to be a category is recognised by its summary.
    Type type = Type::Text;
    std::vector<std::string> labels{}; ///< A category's declared values, in their order.
    std::vector<std::size_t> shape{};  ///< The dimensions of each cell of a tensor.
    Element element = Element::F64;    ///< Of a tensor.
    /// A tensor of one dimension and of F64 that stores only some elements; the others are zero.
    bool sparse = false;
    /// What the file calls a sparse tensor's first element, 0 or 1. Columns count from 0.
    std::uint8_t firstIndex = 1;
    /// Text that its format declares not to be a category, so that no export makes it one.
    bool freeText = false;

    std::size_t elementsPerCell() const;
    std::size_t bytesPerCell() const { return elementsPerCell() * elementSize(element); }
    bool operator==(const Field &) const = default;
};

struct Schema
{
    std::vector<Field> fields{};
    /// False when the names were made up, so that a text export writes no header.
    bool named = true;
    /// The column that the file itself marks as the label.
    std::optional<std::size_t> label{};
    /// The column that the file marks as each row's weight, which statistics use by default.
    std::optional<std::size_t> weight{};
    /// What the file calls its table, such as an ARFF relation.
    QString title{};

    std::size_t size() const { return fields.size(); }
    const Field &operator[](std::size_t column) const { return fields[column]; }
    QStringList names() const;
    std::optional<std::size_t> find(const QString &name) const;
    /// Like find(), but a name that is not there is a wrong call that lists those that are.
    std::size_t indexOf(const QString &name) const;
    bool operator==(const Schema &) const = default;
};

/// Blank names become "column3" and repeats "name_2"; the other names stay as they are.
QStringList uniqueNames(QStringList names, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive);

} // namespace riffle

#pragma once

#include "core/schema.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>

#include <optional>

namespace riffle {

enum class BadRows : std::uint8_t { Stop, SetAside };
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

/// What the user chose for one column.
struct ColumnOptions
{
    QString name{}; ///< A new name.
    std::optional<Type> type{};
    QStringList missing{}; ///< Marks for a missing cell, beside those of the whole table.

    bool operator==(const ColumnOptions &) const = default;
};

/// How to read a source. Whatever is left unset is detected.
struct ReadOptions
{
    QString member{}; ///< In an archive or another file of several tables.
    QString query{};  ///< SQL whose result is the table, in a database.

    QString encoding{};
    std::optional<char> delimiter{}; ///< A space stands for runs of blanks.
    std::optional<char> quote{};     ///< 0 when quotes are only text.
    std::optional<bool> backslashEscapes{};
    std::optional<bool> header{};
    std::optional<std::uint64_t> skip{}; ///< Lines above the header or the first row.
    BadRows badRows = BadRows::Stop;

    std::optional<char> decimalMark{};
    std::optional<DateOrder> dateOrder{};
    QStringList missing{};
    bool allText = false; ///< Columns with no type of their own below are text.
    QStringList names{};  ///< For a table with no header.
    QString label{};      ///< The column to predict, if the table has one of that name.
    /// By the name that the column has when no option renames it.
    QMap<QString, ColumnOptions> columns{};

    QString
        sourceColumn{}; ///< With several files, adds a column of this name that tells them apart.
    /// For an array: the file or HDF5 dataset with its labels, or "none". Else found by name.
    QString labelFile{};
    bool follow = false; ///< Keep reading as the file grows.

    /// Holds only what is set. This form is stored in recipes and settings.
    QJsonObject toJson() const;
    static ReadOptions fromJson(const QJsonObject &json);
    /// These options, changed by a Fix: objects are merged, arrays extended, other values replaced.
    ReadOptions with(const QJsonObject &change) const;

    bool operator==(const ReadOptions &) const = default;
};

/// "comma", "tab", "blanks", or else the character itself.
QString delimiterName(char delimiter);
/// Takes those names, "\t" and single characters. Anything else is a wrong call.
char delimiterNamed(const QString &name);

} // namespace riffle

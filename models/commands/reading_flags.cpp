#include "commands/reading_flags.h"

#include "commands/shell_command.h"
#include "core/error.h"
#include "core/wording.h"

#include <QJsonArray>

namespace riffle {

namespace {

Error badValue(const QString &flag, const QString &value, const QString &choices)
{
    return Error::wrongCall(tr("%1 cannot be “%2”.").arg(flag, value), tr("Give %1.").arg(choices));
}

QJsonValue oneOf(const QString &flag, const QString &value, const QStringList &choices)
{
    if (!choices.contains(value))
        throw badValue(flag, value, choices.join(tr(" or ")));
    return value;
}

// clang-format off
QJsonValue anyText(const QString &, const QString &value) { return value; }
QJsonValue oneItem(const QString &, const QString &value) { return QJsonArray{value}; }
QJsonValue nameList(const QString &, const QString &value) { return QJsonArray::fromStringList(value.split(u',')); }
QJsonValue lineCount(const QString &flag, const QString &value) { return qint64(wholeNumber(flag, value)); }
QJsonValue delimiter(const QString &, const QString &value) { return QString(QLatin1Char(delimiterNamed(value))); }
QJsonValue badRows(const QString &flag, const QString &value) { return oneOf(flag, value, {"stop", "set-aside"}); }
QJsonValue dateOrder(const QString &flag, const QString &value) { return oneOf(flag, value, {"day-first", "month-first"}); }
// clang-format on

QJsonValue quoteMark(const QString &flag, const QString &value)
{
    static const QMap<QString, QString> marks{{"double", "\""}, {"\"", "\""}, {"single", "'"},
                                              {"'", "'"},       {"none", ""}, {"", ""}};
    if (!marks.contains(value))
        throw badValue(flag, value, tr("double, single or none"));
    return marks[value];
}

QJsonValue decimalMark(const QString &flag, const QString &value)
{
    static const QMap<QString, QString> marks{
        {"point", "."}, {".", "."}, {"comma", ","}, {",", ","}};
    if (!marks.contains(value))
        throw badValue(flag, value, tr("point or comma"));
    return marks[value];
}

QJsonValue columnType(const QString &flag, const QString &value)
{
    if (!typeNamed(value))
        throw badValue(flag, value, tr("integer, real, boolean, date, datetime, category or text"));
    return value;
}

// clang-format off
constexpr ReadingFlag allReadingFlags[] = {
    {"member", "--member,--table", ReadingFlag::Single, "NAME", anyText, "The table to read in an archive, workbook or database"},
    {"query", "--query", ReadingFlag::Single, "SQL", anyText, "Read the result of this query on a SQLite database"},
    {"labelFile", "--label-file", ReadingFlag::Single, "FILE", anyText, "The file or HDF5 dataset with the labels of an array, or none"},
    {"encoding", "--encoding", ReadingFlag::Single, "NAME", anyText, "The text encoding, such as windows-1252"},
    {"delimiter", "--delimiter", ReadingFlag::Single, "MARK", delimiter, "comma, semicolon, tab, pipe, blanks or one character"},
    {"quote", "--quote", ReadingFlag::Single, "MARK", quoteMark, "double, single, or none where quotes are only text"},
    {"backslashEscapes", "--backslash-escapes", ReadingFlag::On, nullptr, nullptr, "A backslash protects the next character"},
    {"backslashEscapes", "--no-backslash-escapes", ReadingFlag::Off, nullptr, nullptr, "A backslash is only text"},
    {"header", "--header", ReadingFlag::On, nullptr, nullptr, "The first line holds the column names"},
    {"header", "--no-header", ReadingFlag::Off, nullptr, nullptr, "The first line is a row"},
    {"skip", "--skip", ReadingFlag::Single, "N", lineCount, "Lines to pass over above the table"},
    {"names", "--names", ReadingFlag::Single, "A,B,...", nameList, "Column names for a table with no header"},
    {"decimalMark", "--decimal", ReadingFlag::Single, "MARK", decimalMark, "point or comma"},
    {"dateOrder", "--dates", ReadingFlag::Single, "ORDER", dateOrder, "day-first or month-first"},
    {"missing", "--missing", ReadingFlag::Repeated, "TOKEN", oneItem, "A mark for a missing cell; may be repeated"},
    {"missing", "--missing-in", ReadingFlag::ForColumn, "COL=TOKEN", oneItem, "The same, in one column"},
    {"type", "--type", ReadingFlag::ForColumn, "COL=TYPE", columnType, "integer, real, boolean, date, datetime, category or text"},
    {"name", "--rename", ReadingFlag::ForColumn, "COL=NAME", anyText, "A new name for a column"},
    {"label", "--label-column", ReadingFlag::Single, "COL", anyText, "Mark the column to predict, as some formats do themselves"},
    {"allText", "--all-text", ReadingFlag::On, nullptr, nullptr, "Read every column that has no --type as text"},
    {"sourceColumn", "--source-column", ReadingFlag::Single, "NAME", anyText, "Add a column that names each row's file"},
    {"follow", "--follow", ReadingFlag::On, nullptr, nullptr, "Keep reading as the file grows"},
    {"badRows", "--bad-rows", ReadingFlag::Single, "ACTION", badRows, "stop (the default), or set-aside to list them and go on"},
};
// clang-format on

QString firstName(const ReadingFlag &flag)
{
    return QString(flag.name).section(u',', 0, 0);
}

QStringList spelledValues(const ReadingFlag &flag, const QJsonValue &value)
{
    if (flag.parse == nameList)
        return {value.toVariant().toStringList().join(u',')};
    if (value.isArray())
        return value.toVariant().toStringList();
    const QString text = value.toVariant().toString();
    if (flag.parse == delimiter && !text.isEmpty())
        return {delimiterName(text[0].toLatin1())};
    if (flag.parse == quoteMark)
        return {text.isEmpty() ? "none" : text == u"'" ? "single" : "double"};
    if (flag.parse == decimalMark)
        return {text == u"," ? "comma" : "point"};
    return {text};
}

using FlagVisitor = std::function<void(const ReadingFlag &, const QString &value)>;

/// Each use of a flag that it takes to make the change.
void forEachUse(const QJsonObject &change, const FlagVisitor &visit)
{
    const auto use = [&](const ReadingFlag &flag, const QJsonValue &value, const QString &prefix) {
        if (value.isUndefined() || value.isNull())
            return;
        if (flag.parse) {
            for (const QString &spelled : spelledValues(flag, value))
                visit(flag, prefix + spelled);
        } else if (value.toBool() == (flag.kind == ReadingFlag::On)) {
            visit(flag, {});
        }
    };
    const QJsonObject columns = change[u"columns"].toObject();
    for (const ReadingFlag &flag : allReadingFlags) {
        const QLatin1String key(flag.key);
        if (flag.kind != ReadingFlag::ForColumn) {
            use(flag, change[key], {});
            continue;
        }
        for (auto column = columns.begin(); column != columns.end(); ++column)
            use(flag, column->toObject().value(key), column.key() + u'=');
    }
}

} // namespace

std::uint64_t wholeNumber(const QString &option, const QString &text)
{
    bool valid = false;
    const std::uint64_t number = text.toULongLong(&valid);
    if (!valid)
        throw Error::wrongCall(tr("%1 cannot be “%2”.").arg(option, text),
                               tr("Give a whole number from 0 up."));
    return number;
}

std::span<const ReadingFlag> readingFlags()
{
    return allReadingFlags;
}

QJsonObject changeBy(const ReadingFlag &flag, const QString &value)
{
    if (!flag.parse)
        return {{flag.key, flag.kind == ReadingFlag::On}};
    if (flag.kind != ReadingFlag::ForColumn)
        return {{flag.key, flag.parse(firstName(flag), value)}};
    // A type's name has no "=" in it, so there the column's name may.
    const qsizetype split =
        flag.parse == columnType ? value.lastIndexOf(u'=') : value.indexOf(u'=');
    if (split <= 0)
        throw badValue(flag.name, value, flag.value);
    const QJsonObject column{{flag.key, flag.parse(flag.name, value.mid(split + 1))}};
    return {{"columns", QJsonObject{{value.left(split), column}}}};
}

QString flagsFor(const QJsonObject &change)
{
    QStringList words;
    forEachUse(change, [&](const ReadingFlag &flag, const QString &value) {
        words << (flag.parse ? shellOption(firstName(flag), value) : firstName(flag));
    });
    return words.join(u' ');
}

bool flagsCanSay(const ReadOptions &options)
{
    ReadOptions understood;
    try {
        forEachUse(options.toJson(), [&](const ReadingFlag &flag, const QString &value) {
            understood = understood.with(changeBy(flag, value));
        });
    } catch (const Error &) {
        return false;
    }
    return understood == options;
}

} // namespace riffle

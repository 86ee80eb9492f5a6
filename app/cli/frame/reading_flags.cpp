#include "cli/frame/reading_flags.h"

#include "core/error.h"
#include "core/wording.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace riffle::cli {

namespace {

/// Turns a flag's value into what ReadOptions::toJson() would hold.
using ParseValue = QJsonValue (*)(const QString &flag, const QString &value);

/// One read option on the command line.
struct ReadingFlag
{
    enum Kind : std::uint8_t { Single, Repeated, ForColumn, On, Off };

    const char *key; ///< In ReadOptions::toJson(), or in one of its columns.
    const char *name;
    Kind kind;
    const char *value;
    ParseValue parse;
    const char *help;
};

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
constexpr ReadingFlag readingFlags[] = {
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

QJsonObject changeBy(const ReadingFlag &flag, const QString &value)
{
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

QString shellWord(QString word)
{
    static const QRegularExpression harmless(QStringLiteral(R"(\A[\w@%+=:,./-]+\z)"));
    return harmless.match(word).hasMatch() ? word : u'\'' + word.replace("'", R"('\'')") + u'\'';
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

QStringList wordsFor(const ReadingFlag &flag, const QJsonValue &value, const QString &prefix = {})
{
    if (value.isUndefined() || value.isNull())
        return {};
    if (!flag.parse)
        return QStringList(value.toBool() == (flag.kind == ReadingFlag::On) ? 1 : 0, flag.name);
    QStringList words;
    for (const QString &spelled : spelledValues(flag, value))
        words << firstName(flag) << shellWord(prefix + spelled);
    return words;
}

} // namespace

void declareReadingFlags(Arguments arguments, ReadOptions &options)
{
    for (const ReadingFlag &flag : readingFlags) {
        const auto take = [&options, &flag](const QString &value) {
            options = options.with(changeBy(flag, value));
        };
        const auto set = [&options, &flag] {
            options = options.with({{flag.key, flag.kind == ReadingFlag::On}});
        };
        if (!flag.parse)
            arguments.flag(flag.name, set, tr(flag.help));
        else if (flag.kind == ReadingFlag::Single)
            arguments.option(flag.name, flag.value, take, tr(flag.help));
        else
            arguments.repeated(flag.name, flag.value, take, tr(flag.help));
    }
}

QString flagsFor(const QJsonObject &change)
{
    const QJsonObject columns = change[u"columns"].toObject();
    QStringList words;
    for (const ReadingFlag &flag : readingFlags) {
        const QLatin1String key(flag.key);
        if (flag.kind != ReadingFlag::ForColumn) {
            words << wordsFor(flag, change[key]);
            continue;
        }
        for (auto column = columns.begin(); column != columns.end(); ++column)
            words << wordsFor(flag, column->toObject().value(key), column.key() + u'=');
    }
    return words.join(u' ');
}

} // namespace riffle::cli

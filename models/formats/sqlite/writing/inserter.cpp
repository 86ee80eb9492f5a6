#include "formats/sqlite/writing/inserter.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/values/numbers.h"

#include <QHash>

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

using Value = StorableRows::Value;

Value storedText(std::string_view text)
{
    constexpr std::size_t longest = 1'000'000'000;
    if (text.size() > longest)
        throw Error({}, tr("A cell of %1 is too large for SQLite.").arg(byteSize(text.size())));
    return {{.text = text.data()}, std::uint32_t(text.size()), Value::Kind::Text};
}

/// ISO 8601, with the blank that SQLite's date functions put before the time.
std::string_view spelledDate(std::int64_t value, Type type, Arena &arena)
{
    char *start = arena.room(longestValueText);
    char *end = formatInteger(value, type, start);
    std::replace(start, end, 'T', ' ');
    return arena.keep(std::size_t(end - start));
}

/// Fills every `width`th value, from `column` on.
void layOut(const Column &cells, std::size_t column, std::size_t width, StorableRows &rows)
{
    const auto fill = [&](auto valueAt) {
        for (std::size_t row = 0; row < cells.size(); ++row)
            rows.values[row * width + column] = cells.missing[row] ? Value() : valueAt(row);
    };
    if (cells.type == Type::Real)
        fill([&](std::size_t row) {
            return Value{{.real = cells.reals[row]}, 0, Value::Kind::Real};
        });
    else if (isTextual(cells.type))
        fill([&](std::size_t row) { return storedText(rows.texts.copy(cells.texts[row])); });
    else if (isTime(cells.type))
        fill([&](std::size_t row) {
            return storedText(spelledDate(cells.integers[row], cells.type, rows.texts));
        });
    else
        fill([&](std::size_t row) {
            return Value{{.integer = cells.integers[row]}, 0, Value::Kind::Integer};
        });
}

void bindValue(sqlite3_stmt *statement, int slot, const Value &value)
{
    if (value.kind == Value::Kind::Integer)
        sqlite3_bind_int64(statement, slot, value.integer);
    else if (value.kind == Value::Kind::Real)
        sqlite3_bind_double(statement, slot, value.real);
    else if (value.kind == Value::Kind::Text)
        sqlite3_bind_text(statement, slot, value.text, int(value.size), SQLITE_STATIC);
    else
        sqlite3_bind_null(statement, slot);
}

} // namespace

Inserter::Inserter(Connection &connection, const QString &table, QStringList columns,
                   QString database)
    : m_connection(connection)
    , m_columns(std::move(columns))
    , m_database(std::move(database))
{
    QHash<QString, Affinity> declared;
    for (const QStringList &column :
         connection.run("SELECT name, type FROM pragma_table_info(?)", {table}))
        declared.insert(column[0].toLower(), affinityOf(column[1]));
    QStringList quoted;
    for (const QString &name : std::as_const(m_columns)) {
        if (!declared.contains(name.toLower())) {
            throw Error({.file = m_database},
                        tr("The table “%1” has no column “%2”.").arg(table, name),
                        tr("Replace the table, or import under another name."));
        }
        m_affinities.push_back(declared[name.toLower()]);
        quoted << identifier(name);
    }

    // OR ABORT overrides a table's own wish to drop or replace rows that conflict.
    const QString head = QStringLiteral("INSERT OR ABORT INTO %1 (%2) VALUES ")
                             .arg(identifier(table), quoted.join(u','));
    const QString row = u'(' + QStringList(quoted.size(), "?").join(u',') + u')';
    constexpr std::size_t cellsPerStatement = 1024;
    for (std::size_t rows = cellsPerStatement / m_affinities.size(); rows > 1; rows /= 8)
        m_statements.emplace_back(
            rows, connection.prepare(head + QStringList(qsizetype(rows), row).join(u',')));
    m_statements.emplace_back(1, connection.prepare(head + row));
}

StorableRows Inserter::storable(const Batch &batch) const
{
    const std::size_t width = m_affinities.size();
    StorableRows rows{batch.rows(), Buffer<Value>(batch.rows() * width), {}};
    Column scratch;
    for (std::size_t i = 0; i < width; ++i) {
        const Type type = batch.schema()[i].type;
        const bool spelled =
            type == Type::Tensor || (isNumeric(type) && m_affinities[i] == Affinity::Text);
        const Column &cells = spelled ? batch.texts(i, scratch) : batch.values(i, scratch);
        requireKept(cells, i, batch.firstRow);
        layOut(cells, i, width, rows);
    }
    return rows;
}

/// Only a table that was there before can have columns that change what enters them.
void Inserter::requireKept(const Column &values, std::size_t column, std::uint64_t firstRow) const
{
    const Affinity affinity = m_affinities[column];
    const bool textAsNumber =
        isTextual(values.type) && affinity != Affinity::Text && affinity != Affinity::None;
    const bool integerAsReal = values.type == Type::Integer && affinity == Affinity::Real;
    for (std::size_t row = 0; (textAsNumber || integerAsReal) && row < values.size(); ++row) {
        const std::string text =
            textAsNumber ? std::string(values.texts[row]) : std::to_string(values.integers[row]);
        const Number number = parseNumber(QByteArray::fromStdString(text).trimmed().toStdString());
        if (number.kind == Number::Kind::Code
            || (number.isNumber() && affinity == Affinity::Real && !number.fitsReal())) {
            throw Error({.file = m_database,
                         .row = firstRow + row + 1,
                         .column = m_columns[qsizetype(column)]},
                        tr("The type of the table's column would change the value %1.")
                            .arg(quotedExcerpt(text)),
                        tr("Replace the table, or import under another name."));
        }
    }
}

void Inserter::insert(const StorableRows &rows)
{
    std::span<const Value> left = rows.values;
    for (const auto &[rowsEach, statement] : m_statements) {
        const std::size_t cells = rowsEach * m_affinities.size();
        for (; left.size() >= cells; left = left.subspan(cells)) {
            for (std::size_t i = 0; i < cells; ++i)
                bindValue(statement.get(), int(i + 1), left[i]);
            m_connection.step(statement);
            sqlite3_reset(statement.get());
        }
    }
}

} // namespace riffle::sqlite

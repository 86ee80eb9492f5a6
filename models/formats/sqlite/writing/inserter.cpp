#include "formats/sqlite/writing/inserter.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/values/numbers.h"

#include <QHash>

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

/// ISO 8601, with the blank that SQLite's date functions put before the time.
void spellDates(const Column &values, Column &texts)
{
    texts.reset(Type::Text, values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (values.missing[row]) {
            texts.setMissing(row);
        } else if (row > 0 && !values.missing[row - 1]
                   && values.integers[row] == values.integers[row - 1]) {
            texts.texts[row] = texts.texts[row - 1];
        } else {
            char *start = texts.arena.room(longestValueText);
            char *end = formatInteger(values.integers[row], values.type, start);
            std::replace(start, end, 'T', ' ');
            texts.texts[row] = texts.arena.keep(std::size_t(end - start));
        }
    }
}

void bindCell(sqlite3_stmt *statement, int slot, const Column &values, std::size_t row)
{
    if (values.missing[row]) {
        sqlite3_bind_null(statement, slot);
    } else if (values.type == Type::Real) {
        sqlite3_bind_double(statement, slot, values.reals[row]);
    } else if (isTextual(values.type)) {
        // A null pointer would make an empty text NULL.
        const std::string_view text = values.texts[row];
        if (sqlite3_bind_text64(statement, slot, text.empty() ? "" : text.data(), text.size(),
                                SQLITE_STATIC, SQLITE_UTF8)
            != SQLITE_OK)
            throw Error({}, tr("A cell of %1 is too large for SQLite.").arg(byteSize(text.size())));
    } else {
        sqlite3_bind_int64(statement, slot, values.integers[row]);
    }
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

std::vector<Column> Inserter::storable(const Batch &batch) const
{
    std::vector<Column> columns(batch.schema().size());
    Column scratch;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Type type = batch.schema()[i].type;
        const bool spelled =
            type == Type::Tensor || (isNumeric(type) && m_affinities[i] == Affinity::Text);
        const Column &values = spelled ? batch.texts(i, scratch) : batch.values(i, scratch);
        requireKept(values, i, batch.firstRow);
        if (type == Type::Date || type == Type::DateTime) {
            spellDates(values, columns[i]);
        } else if (&values == &scratch && !isTextual(values.type)) {
            std::swap(columns[i], scratch);
        } else {
            columns[i].reset(values.type);
            columns[i].append(values, 0, values.size());
        }
    }
    return columns;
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

void Inserter::insert(const std::vector<Column> &columns)
{
    const std::size_t total = columns.front().size();
    std::size_t row = 0;
    for (const auto &[rows, statement] : m_statements) {
        while (total - row >= rows) {
            int slot = 0;
            for (const std::size_t end = row + rows; row < end; ++row) {
                for (const Column &values : columns)
                    bindCell(statement.get(), ++slot, values, row);
            }
            m_connection.step(statement);
            sqlite3_reset(statement.get());
        }
    }
}

} // namespace riffle::sqlite

#pragma once

#include "core/error.h"

#include <QStringList>

#include <functional>
#include <memory>
#include <span>

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace riffle::sqlite {

struct Release
{
    void operator()(sqlite3 *database) const;
    void operator()(sqlite3_stmt *statement) const;
};

using Statement = std::unique_ptr<sqlite3_stmt, Release>;

/// A fault in the user's SQL.
class QueryError : public Error
{
public:
    /// `position` counts characters of `sql` from 0, and is negative when unknown.
    QueryError(const QString &sql, qsizetype position, const QString &cause,
               const QString &remedy = {});

    qsizetype position() const { return m_position; }

private:
    qsizetype m_position;
};

/// An open database, used by one thread at a time.
class Connection
{
public:
    enum class Access : std::uint8_t { Read, Write };

    Connection(const QString &path, QString shownAs, Access access);
    Connection(const Connection &) = delete;

    /// `check` is called often while a statement runs. What it throws stops the statement, and
    /// comes out of the call that ran it.
    void watch(std::function<void()> check);

    /// Gives 1 for true and NULL for false. What it throws comes out as with watch().
    using Predicate = std::function<bool(std::span<sqlite3_value *> arguments)>;
    /// One, for statements to call by that name. The database's own views and triggers cannot.
    void define(const char *name, Predicate predicate);

    Statement prepare(const QString &sql) { return prepareUtf8(sql.toUtf8()); }
    Statement prepareUtf8(const QByteArray &sql);
    /// For the user's SQL, which must be one statement that only reads.
    Statement prepareQuery(const QString &sql);
    /// True when it has a row.
    bool step(const Statement &statement);
    /// Runs a statement to its end, with texts for its parameters. Returns its rows as text.
    QList<QStringList> run(const QString &sql, const QStringList &parameters = {});

private:
    void open(const QString &address, int flags);
    [[noreturn]] void fail();

    QString m_name;
    std::function<void()> m_check;
    Predicate m_predicate;
    std::exception_ptr m_stopped;
    std::unique_ptr<sqlite3, Release> m_database;
};

/// A name in quotation marks, so that SQL takes it for nothing else.
QString identifier(QString name);
/// The same, unless it is a plain word.
QString identifierForPeople(const QString &name);
bool isKeyword(const QString &word);

/// What SQLite turns values into as they enter a column of that declared type.
enum class Affinity : std::uint8_t { None, Text, Integer, Real, Numeric };
Affinity affinityOf(const QString &declaredType);

} // namespace riffle::sqlite

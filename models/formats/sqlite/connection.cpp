#include "formats/sqlite/connection.h"

#include "core/resources.h"
#include "core/wording.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

#include <sqlite3.h>

#include <cstring>
#include <mutex>
#include <utility>

namespace riffle::sqlite {

namespace {

/// These hold for the whole process, and may be set only before SQLite is in use.
void configureOnce()
{
    static std::once_flag once;
    std::call_once(once, [] {
        // Counting its memory makes all connections share a lock.
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
        const QString folder = resources().spillFolder;
        if (QDir().mkpath(folder))
            sqlite3_temp_directory = sqlite3_mprintf("%s", QFile::encodeName(folder).constData());
    });
}

/// Opening read-only still lets ATTACH make files, and pragmas change the whole process.
int allowOnlyReading(void *, int action, const char *name, const char *, const char *, const char *)
{
    static const QStringList harmless =
        QStringLiteral("table_info table_xinfo table_list index_list index_info index_xinfo "
                       "foreign_key_list page_size page_count data_version")
            .split(u' ');
    const bool denied = action == SQLITE_PRAGMA
                            ? !harmless.contains(QString(name), Qt::CaseInsensitive)
                            : action == SQLITE_ATTACH || action == SQLITE_DETACH;
    return denied ? SQLITE_DENY : SQLITE_OK;
}

int readHeader(sqlite3 *database)
{
    return sqlite3_exec(database, "PRAGMA schema_version", nullptr, nullptr, nullptr);
}

QString sentenceOf(const char *message)
{
    const QString text = QString::fromUtf8(message);
    return text.left(1).toUpper() + text.mid(1) + u'.';
}

Place placeInQuery(const QString &sql, qsizetype position)
{
    if (position < 0)
        return {.file = tr("Query")};
    const QString before = sql.left(position);
    return {.file = tr("Query, line %1, character %2")
                        .arg(before.count(u'\n') + 1)
                        .arg(position - before.lastIndexOf(u'\n'))};
}

/// SQLite gives no offset for a table that is not there, but its message ends in the name.
qsizetype positionOfNameIn(const QString &message, const QString &sql)
{
    const QString name = QRegularExpression::escape(message.section(QStringLiteral(": "), 1));
    if (name.isEmpty())
        return -1;
    return sql.indexOf(QRegularExpression("(?<![\\w.])" + name + "(?!\\w)"));
}

} // namespace

void Release::operator()(sqlite3 *database) const
{
    sqlite3_close_v2(database);
}

void Release::operator()(sqlite3_stmt *statement) const
{
    sqlite3_finalize(statement);
}

QueryError::QueryError(const QString &sql, qsizetype position, const QString &cause,
                       const QString &remedy)
    : Error(placeInQuery(sql, position), cause, remedy)
    , m_position(position)
{
}

Connection::Connection(const QString &path, QString shownAs, Access access)
    : m_name(std::move(shownAs))
{
    configureOnce();
    const QFileInfo file(path);
    const QString address =
        QUrl::fromLocalFile(file.absoluteFilePath()).toString(QUrl::FullyEncoded);
    if (access == Access::Write) {
        open(address, SQLITE_OPEN_READWRITE);
        return;
    }
    open(address, SQLITE_OPEN_READONLY);
    // In write-ahead mode even a reader makes files beside the database, unless it is told that
    // nothing can change. That holds where nobody has made them and we cannot.
    const int code = readHeader(m_database.get());
    if ((code == SQLITE_CANTOPEN || code == SQLITE_READONLY) && !QFile::exists(path + "-wal")
        && !QFile::exists(path + "-journal"))
        open(address + "?immutable=1", SQLITE_OPEN_READONLY);
    // A writer was killed, and nobody can read until another has undone its unfinished change.
    if (sqlite3_extended_errcode(m_database.get()) == SQLITE_READONLY_ROLLBACK) {
        open(address, SQLITE_OPEN_READWRITE);
        readHeader(m_database.get());
        open(address, SQLITE_OPEN_READONLY);
    }
    sqlite3_set_authorizer(m_database.get(), allowOnlyReading, nullptr);
}

void Connection::open(const QString &address, int flags)
{
    constexpr int millisecondsForALock = 2000;
    sqlite3 *database = nullptr;
    const int code = sqlite3_open_v2(address.toUtf8(), &database,
                                     flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_database.reset(database);
    if (code != SQLITE_OK)
        fail();
    sqlite3_busy_timeout(database, millisecondsForALock);
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

void Connection::watch(std::function<void()> check)
{
    constexpr int instructionsBetweenChecks = 20'000;
    m_check = std::move(check);
    const auto call = [](void *connection) {
        auto &self = *static_cast<Connection *>(connection);
        try {
            self.m_check();
            return 0;
        } catch (...) {
            self.m_stopped = std::current_exception();
            return 1;
        }
    };
    sqlite3_progress_handler(m_database.get(), instructionsBetweenChecks, call, this);
}

void Connection::define(const char *name, Predicate predicate)
{
    m_predicate = std::move(predicate);
    const auto call = [](sqlite3_context *context, int count, sqlite3_value **arguments) {
        auto &self = *static_cast<Connection *>(sqlite3_user_data(context));
        try {
            if (self.m_predicate({arguments, std::size_t(count)}))
                sqlite3_result_int(context, 1);
        } catch (...) {
            self.m_stopped = std::current_exception();
            sqlite3_result_error_code(context, SQLITE_ABORT);
        }
    };
    if (sqlite3_create_function(m_database.get(), name, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, this,
                                call, nullptr, nullptr)
        != SQLITE_OK)
        fail();
}

Statement Connection::prepareUtf8(const QByteArray &sql)
{
    sqlite3_stmt *statement = nullptr;
    if (sqlite3_prepare_v2(m_database.get(), sql, -1, &statement, nullptr) != SQLITE_OK)
        fail();
    return Statement(statement);
}

Statement Connection::prepareQuery(const QString &sql)
{
    // Otherwise a misspelt "name" is taken for a text.
    sqlite3_db_config(m_database.get(), SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    const std::string utf8 = sql.toStdString();
    const auto positionOf = [&](const char *byte) {
        return toQString({utf8.c_str(), byte}).size();
    };
    const auto onlyReading = [&] {
        return QueryError(sql, -1, tr("The database is open for reading only."),
                          tr("Give a SELECT statement."));
    };

    Statement query;
    for (const char *rest = utf8.c_str(); *rest != 0;) {
        const char *start = rest;
        sqlite3_stmt *prepared = nullptr;
        const int code = sqlite3_prepare_v2(m_database.get(), start, -1, &prepared, &rest);
        Statement next(prepared);
        if (code == SQLITE_AUTH)
            throw onlyReading();
        if (code == SQLITE_ERROR) {
            const char *message = sqlite3_errmsg(m_database.get());
            const int offset = sqlite3_error_offset(m_database.get());
            throw QueryError(
                sql, offset >= 0 ? positionOf(start + offset) : positionOfNameIn(message, sql),
                sentenceOf(message));
        }
        if (code != SQLITE_OK)
            fail();
        if (next && query) {
            throw QueryError(sql, positionOf(start + std::strspn(start, " \t\r\n")),
                             tr("A second statement starts here."), tr("Run one at a time."));
        }
        if (next)
            query = std::move(next);
    }
    if (!query)
        throw QueryError(sql, -1, tr("There is no statement."));
    if (!sqlite3_stmt_readonly(query.get()) || sqlite3_column_count(query.get()) == 0)
        throw onlyReading();
    if (sqlite3_bind_parameter_count(query.get()) > 0)
        throw QueryError(sql, -1, tr("The query has a parameter."),
                         tr("Write its value in its place."));
    return query;
}

bool Connection::step(const Statement &statement)
{
    const int code = sqlite3_step(statement.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        fail();
    return code == SQLITE_ROW;
}

QList<QStringList> Connection::run(const QString &sql, const QStringList &parameters)
{
    const Statement statement = prepare(sql);
    for (int i = 0; i < parameters.size(); ++i)
        sqlite3_bind_text(statement.get(), i + 1, parameters[i].toUtf8(), -1, SQLITE_TRANSIENT);
    QList<QStringList> rows;
    while (step(statement)) {
        QStringList &row = rows.emplace_back();
        for (int i = 0; i < sqlite3_column_count(statement.get()); ++i)
            row << QString::fromUtf8(
                reinterpret_cast<const char *>(sqlite3_column_text(statement.get(), i)));
    }
    return rows;
}

void Connection::fail()
{
    if (m_stopped)
        std::rethrow_exception(std::exchange(m_stopped, nullptr));
    if (const int code = sqlite3_system_errno(m_database.get()); code == EMFILE || code == ENFILE)
        throw Error::fromSystem(m_name, tr("Cannot open the database"), code);
    QString remedy;
    switch (sqlite3_errcode(m_database.get())) {
    case SQLITE_BUSY:
        remedy = tr("Wait for the program or the query that is using it, and try again.");
        break;
    case SQLITE_FULL:
    case SQLITE_IOERR:
        remedy = tr("Free some space, or choose a folder on another disk.");
        break;
    case SQLITE_CORRUPT:
        remedy = tr("Download or copy it again.");
        break;
    case SQLITE_NOTADB:
        remedy = tr("Choose another file.");
        break;
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        remedy = tr("Check its permissions and those of its folder.");
        break;
    default:
        break;
    }
    throw Error({.file = m_name}, sentenceOf(sqlite3_errmsg(m_database.get())), remedy);
}

QString identifier(QString name)
{
    return u'"' + name.replace(u'"', "\"\"") + u'"';
}

QString identifierForPeople(const QString &name)
{
    static const QRegularExpression plain(QStringLiteral(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)"));
    return plain.match(name).hasMatch() && !isKeyword(name) ? name : identifier(name);
}

bool isKeyword(const QString &word)
{
    const QByteArray utf8 = word.toUtf8();
    return sqlite3_keyword_check(utf8, int(utf8.size())) != 0;
}

Affinity affinityOf(const QString &declaredType)
{
    const auto has = [type = declaredType.toUpper()](auto... parts) {
        return (type.contains(parts) || ...);
    };
    if (has("INT"))
        return Affinity::Integer;
    if (has("CHAR", "CLOB", "TEXT"))
        return Affinity::Text;
    if (declaredType.isEmpty() || has("BLOB"))
        return Affinity::None;
    return has("REAL", "FLOA", "DOUB") ? Affinity::Real : Affinity::Numeric;
}

} // namespace riffle::sqlite

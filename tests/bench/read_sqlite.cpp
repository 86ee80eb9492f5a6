// Has SQLite hand over cells in the quickest way it has, and does nothing with them.
// Usage: read-sqlite DATABASE 'SELECT 1 FROM t WHERE takes(a, b)'

#include <sqlite3.h>

#include <span>

namespace {

void takes(sqlite3_context *, int count, sqlite3_value **values)
{
    for (sqlite3_value *value : std::span(values, std::size_t(count))) {
        if (sqlite3_value_type(value) != SQLITE_TEXT)
            sqlite3_value_double(value);
        else if (sqlite3_value_text(value))
            sqlite3_value_bytes(value);
    }
}

} // namespace

int main(int argc, char **argv)
{
    sqlite3 *database = nullptr;
    return argc != 3
           || sqlite3_open_v2(argv[1], &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX,
                              nullptr)
           || sqlite3_create_function(database, "takes", -1, SQLITE_UTF8, nullptr, takes, nullptr,
                                      nullptr)
           || sqlite3_exec(database, argv[2], nullptr, nullptr, nullptr) || sqlite3_close(database);
}

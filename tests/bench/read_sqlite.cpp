// Has SQLite hand over every cell of a query's result, and does nothing with them.
// Usage: read-sqlite DATABASE QUERY

#include <sqlite3.h>

int main(int argc, char **argv)
{
    sqlite3 *database = nullptr;
    sqlite3_stmt *rows = nullptr;
    if (argc != 3
        || sqlite3_open_v2(argv[1], &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nullptr)
        || sqlite3_prepare_v2(database, argv[2], -1, &rows, nullptr))
        return 2;
    const int columns = sqlite3_column_count(rows);
    while (sqlite3_step(rows) == SQLITE_ROW) {
        for (int column = 0; column < columns; ++column) {
            sqlite3_value *value = sqlite3_column_value(rows, column);
            if (sqlite3_value_type(value) != SQLITE_TEXT)
                sqlite3_value_double(value);
            else if (sqlite3_value_text(value))
                sqlite3_value_bytes(value);
        }
    }
    return sqlite3_finalize(rows) || sqlite3_close(database);
}

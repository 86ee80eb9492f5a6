#include "cli/command.h"

namespace riffle::cli {

// Each is defined in the file of its name.
std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> rowsCommand();
std::unique_ptr<Command> statsCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> convertCommand();
std::unique_ptr<Command> importCommand();
std::unique_ptr<Command> shuffleCommand();
std::unique_ptr<Command> imagesCommand();
std::unique_ptr<Command> prepareCommand();
std::unique_ptr<Command> batchesCommand();
std::unique_ptr<Command> datasetsCommand();
std::unique_ptr<Command> fetchCommand();
std::unique_ptr<Command> sampleCommand();
std::unique_ptr<Command> extractCommand();
std::unique_ptr<Command> joinCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> clusterCommand();
std::unique_ptr<Command> clusterTaskCommand();
std::unique_ptr<Command> manualCommand();
std::unique_ptr<Command> completionCommand();

const std::vector<CommandKind> &commands()
{
    static const std::vector<CommandKind> all{
        {"info", "Show a table's format, rows and column types", infoCommand},
        {"rows", "Print some rows", rowsCommand},
        {"stats", "Summarise every column in one pass", statsCommand},
        {"check", "Find what would spoil training: order, leaks, duplicates", checkCommand},
        {"convert", "Write a table in another format", convertCommand},
        {"import", "Load files into a SQLite database, one table each", importCommand},
        {"shuffle", "Put the rows in a random order, however many there are", shuffleCommand},
        {"join", "Join tables on key columns, or pair them row by row", joinCommand},
        {"run", "Replay a recipe", runCommand},
        {"extract", "Write the files of an archive under a folder", extractCommand},
        {"images", "Save images as PNG files, or as one contact sheet", imagesCommand},
        {"prepare", "Split, encode and scale a table for training", prepareCommand},
        {"batches", "Stream x and y mini-batches as NumPy arrays", batchesCommand},
        {"datasets", "Search the catalogue of public datasets, and keep the library",
         datasetsCommand},
        {"fetch", "Download a dataset into the library", fetchCommand},
        {"sample", "Write a generated table to try things on", sampleCommand},
        {"cluster", "Write a recipe as a job for Apache Spark", clusterCommand},
        {"cluster-task", "Do one task of such a job; its driver calls this", clusterTaskCommand},
        {"manual", "Print the man page", manualCommand},
        {"completion", "Print a script that completes commands in a shell", completionCommand},
    };
    return all;
}

} // namespace riffle::cli

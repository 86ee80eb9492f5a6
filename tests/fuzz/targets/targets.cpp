#include "fuzz/targets/targets.h"

#include "formats/open_source.h"
#include "formats/opening/file_kind.h"
#include "fuzz/targets/reading.h"
#include "fuzz/targets/stored_zip.h"
#include "recipe/recipe_file.h"
#include "recipe/runner.h"
#include "storage/archive.h"
#include "storage/inputs/streams.h"
#include "storage/open_input.h"

#include <QTemporaryDir>

namespace riffle::fuzz {

namespace {

QString saved(const QByteArray &bytes, const QDir &folder, const QString &name)
{
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

/// A file that stops at a bad row is read again with such rows set aside.
void readTable(const QString &path, const QString &member = {})
{
    Job job(1);
    try {
        readEverything(*openSource({{path}, {.member = member}}, job));
    } catch (const Error &error) {
        if (error.place().line != 0 || error.place().row != 0)
            readEverything(
                *openSource({{path}, {.member = member, .badRows = BadRows::SetAside}}, job));
        throw;
    }
}

/// Whatever no other format takes is delimited text, on which only one target spends its time.
void requireOwnFormat(const QString &path)
{
    Job job(1);
    const Format *format = contentOf(*openFile(path, job), job).format;
    if (!path.endsWith(u".csv") && format && format->name == u"csv")
        throw Error({}, QStringLiteral("This is for another target."));
}

Target tableTarget(const QString &name, const QString &fileName)
{
    return {name, [fileName](const QByteArray &bytes, const QDir &scratch) {
                const QString path = saved(bytes, scratch, fileName);
                requireOwnFormat(path);
                readTable(path);
            }};
}

/// Mutations hardly get past a zip's checksums, so an .xlsx file is given as its parts: names and
/// contents in turn, with form feeds between them.
void takeWorkbook(const QByteArray &bytes, const QDir &scratch)
{
    const QString path = bytes.startsWith("xl/")
                             ? saved(storedZip(bytes.split('\f')), scratch, "t.xlsx")
                             : saved(bytes, scratch, "t.xls");
    Job job(1);
    for (const SourceMember &sheet : listMembers(path, job).mid(0, 2))
        readTable(path, sheet.name);
}

/// Reads the first megabyte, and then again from its middle.
void unpack(Input &input, Job &job)
{
    const QByteArray head = readHead(input, job, MiB);
    QByteArray half(head.size() - head.size() / 2, Qt::Uninitialized);
    readFully(*input.open(job, std::uint64_t(head.size() / 2)), half);
    require(head.endsWith(half), "Reading from an offset gives other bytes");
}

void takeArchive(const QByteArray &bytes, const QDir &scratch)
{
    constexpr std::size_t mostRead = 8;
    Job job(1);
    const std::shared_ptr<Input> input = openFile(saved(bytes, scratch, "t"), job);
    unpack(*input, job);
    const std::shared_ptr<Archive> archive = Archive::open(input, job);
    std::size_t read = 0;
    for (const Member &member : archive ? archive->members(job) : std::vector<Member>()) {
        require(!member.path.startsWith(u'/') && !member.path.split(u'/').contains(u".."),
                "A member's path leads out of its folder");
        const std::shared_ptr<Input> content =
            ++read <= mostRead ? archive->member(member.path, job) : nullptr;
        if (content)
            unpack(*content, job);
    }
}

QByteArray recipeTable()
{
    QByteArray text = "id,x,city,day,ok,note\n";
    for (int row = 0; row < 12; ++row) {
        text += QStringLiteral("%1,%2,%3,2024-03-%4,%5, note %1\n")
                    .arg(row)
                    .arg(row == 5 ? QString() : QString::number(row * 1.5 - 4),
                         row % 3 ? "Oslo" : "Lima", QString::number(10 + row),
                         row % 2 ? "true" : "false")
                    .toUtf8();
    }
    return text;
}

/// Whatever files a recipe names, it reads one small table and writes in the scratch folder.
void takeRecipe(const QByteArray &bytes, const QDir &scratch)
{
    Recipe recipe = loadRecipe(saved(bytes, scratch, "recipe.json"));
    const QString table = saved(recipeTable(), scratch, "table.csv");
    recipe.source.paths = QStringList{table};
    recipe.source.options.labelFile.clear();
    for (Step &step : recipe.steps) {
        for (const Setting &setting : stepKind(step.kind).settings) {
            if (setting.kind == Setting::Kind::File)
                step.settings[setting.name] = fileSetting({{table}});
        }
    }
    recipe.output.path = scratch.filePath("out-" + QFileInfo(recipe.output.path).fileName());
    Job job(1);
    runRecipe(recipe, job);
}

} // namespace

const std::vector<Target> &targets()
{
    // The content chooses between two encodings of Avro, and between IDX and NumPy.
    static const std::vector<Target> all{
        tableTarget("csv", "t.csv"),    tableTarget("arff", "t.arff"),
        tableTarget("avro", "t.avro"),  tableTarget("libsvm", "t.svm"),
        tableTarget("json", "t.jsonl"), tableTarget("arrays", "t.idx"),
        {"excel", takeWorkbook},        {"archives", takeArchive},
        {"recipe", takeRecipe},
    };
    return all;
}

bool accepts(const Target &target, const QByteArray &bytes)
{
    const QTemporaryDir scratch;
    try {
        target.take(bytes, scratch.path());
        return true;
    } catch (const Error &error) {
        require(!error.cause().isEmpty(), "An error gives no cause");
        return false;
    }
}

} // namespace riffle::fuzz

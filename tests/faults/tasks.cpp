#include "faults/tasks.h"

#include "formats/format.h"
#include "recipe/recipe.h"
#include "recipe/training/training.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/python.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>

namespace riffle::test {

namespace {

using Editions = std::array<QByteArray, 2>;

Editions editionsOf(const std::function<QByteArray(int edition)> &make)
{
    return {make(0), make(1)};
}

Editions changed(const Editions &editions, const std::function<QByteArray(QByteArray)> &change)
{
    return {change(editions[0]), change(editions[1])};
}

/// The editions are of one size, so that size alone does not tell them apart.
Editions numberTables(int rows)
{
    return editionsOf([rows](int edition) {
        QRandomGenerator random(edition);
        QByteArray text = "a,b,c,label\n";
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < 3; ++column)
                text += QByteArray::number(random.bounded(100'000, 999'999)) + ',';
            text += QByteArray::number(row % 2) + '\n';
        }
        return text;
    });
}

/// With numbers, dates, and text that can also be taken for lists.
QByteArray mixedTable(int edition)
{
    QRandomGenerator random(edition);
    QByteArray text = "id,day,word\n";
    for (int row = 0; row < 4000; ++row) {
        text += QByteArray::number(random.bounded(4000)) + ",2024-03-1"
                + QByteArray::number(row % 9) + ",[" + QByteArray::number(random.bounded(50))
                + "]\n";
    }
    return text;
}

Editions pictures()
{
    return editionsOf([](int edition) {
        QByteArray text = "label,p0,p1,p2,p3\n";
        for (const char *label : {"1", "2", "1"})
            text += label + QByteArray(edition == 0 ? ",0,9,255,7\n" : ",255,3,0,1\n");
        return text;
    });
}

Editions converted(const Editions &tables, const Format &format)
{
    return changed(tables, [&](const QByteArray &table) {
        const Folder folder;
        const QString output = folder.filePath("t." + format.endings.front());
        outputOf({RIFFLE_CLI, "convert", folder.write("in.csv", table), "-o", output, "--to",
                  format.name});
        return contentOf(output);
    });
}

/// What the Python statements save as `name`, given `rows` of numbers.
Editions savedByPython(const QString &name, const QString &statements)
{
    const Folder folder;
    runPython(folder.path(), "for edition in 0, 1:\n"
                             "    name = f'{edition}"
                                 + name
                                 + "'\n"
                                   "    rows = [[n, n * 7 + edition] for n in range(300)]\n    "
                                 + statements);
    return editionsOf(
        [&](int edition) { return contentOf(folder.filePath(QString::number(edition) + name)); });
}

Editions workbooks(const QString &ending)
{
    return savedByPython(
        "t." + ending,
        (ending == u"xls" ? "import xlwt; book = xlwt.Workbook(); sheet = book.add_sheet('S'); "
                          : "import xlsxwriter; book = xlsxwriter.Workbook(name); sheet = "
                            "book.add_worksheet(); ")
            + QStringLiteral(
                "[sheet.write(r, c, row[c]) for r, row in enumerate(rows) for c in (0, 1)]; ")
            + (ending == u"xls" ? "book.save(name)" : "book.close()"));
}

Editions archived(const Editions &tables)
{
    return changed(tables, [](const QByteArray &table) {
        return zipped({{"t.csv", table}, {"notes/README", "About " + table.right(9)}});
    });
}

/// Without Parquet, where the build has no Arrow.
QList<const Format *> usableFormats()
{
    QList<const Format *> usable;
    for (const Format &format : formats()) {
        if (format.name != u"parquet" || RIFFLE_HAS_PARQUET)
            usable << &format;
    }
    return usable;
}

QStringList words(const QString &text)
{
    return text.split(u' ');
}

QString columnFor(const Setting &setting)
{
    if (setting.types.isEmpty() || setting.types.contains(Type::Integer))
        return "id";
    return setting.types.contains(Type::Date) ? "day" : "word";
}

/// Some value for each setting that has no default, for mixedTable().
QJsonObject settingsFor(const StepKind &kind)
{
    using Kind = Setting::Kind;
    QJsonObject settings;
    for (const Setting &setting : kind.settings) {
        if (!setting.preset.isNull() || !setting.when.isEmpty())
            continue;
        settings[setting.name] = setting.kind == Kind::Column    ? QJsonValue(columnFor(setting))
                                 : setting.kind == Kind::Columns ? QJsonArray{columnFor(setting)}
                                 : setting.kind == Kind::File    ? fileSetting({{"other.csv"}})
                                 : setting.kind == Kind::Pairs   ? QJsonObject{{"1", "2"}}
                                 : setting.kind == Kind::Texts   ? QJsonArray{"1"}
                                                                 : QJsonValue("1");
    }
    if (kind.name == u"filter")
        settings["value"] = "1";
    return settings;
}

} // namespace

QList<Task> writingTasks()
{
    const Editions tables = numberTables(60);
    QList<Task> tasks;
    const auto add = [&](const QString &name, const QString &command,
                         const QString &output) -> Task & {
        return tasks.emplace_back(Task{name, words(command), "in.csv", output, tables});
    };
    for (const Format *format : usableFormats()) {
        if (format->write)
            add(format->name, "convert IN -o OUT --to " + format->name,
                "out." + format->endings.front());
    }
    for (const TrainingPreset &preset : trainingPresets()) {
        add("training " + preset.name, "prepare IN -o OUT --seed 1 --preset " + preset.name,
            preset.ending.isEmpty() ? "out" : "out." + preset.ending);
    }
    add("gzip", "convert IN -o OUT", "out.csv.gz");
    add("zstd", "convert IN -o OUT", "out.csv.zst");
    add("shards", "convert IN -o OUT --to csv --shard-rows 30", "out");
    add("training shards", "prepare IN -o OUT --seed 1 --shard-rows 30", "out");
    add("import", "import IN -o OUT --index a", "out.sqlite");
    add("statistics", "stats IN -o OUT", "out.csv");
    add("report", "check IN -o OUT", "out.html");
    add("recipe", "convert IN -o - --save-recipe OUT", "out.json");
    add("images", "images IN -o OUT --shape 2x2", "out").editions = pictures();
    add("images by class", "images IN -o OUT --shape 2x2 --by-class", "out").editions = pictures();
    add("contact sheet", "images IN -o OUT --shape 2x2", "out.png").editions = pictures();
    tasks.append({"extract", words("extract IN -o OUT"), "in.zip", "out", archived(tables)});
    return tasks;
}

QList<Task> stepTasks()
{
    QList<Task> tasks;
    for (const StepKind &kind : stepKinds()) {
        const Recipe recipe{.source = {{"in.csv"}}, .steps = {{kind.name, settingsFor(kind)}}};
        tasks.append({.name = kind.name,
                      .arguments = words("run steps.json --input IN -o OUT --memory 64K"),
                      .input = "in.csv",
                      .output = "out.csv",
                      .editions = editionsOf(mixedTable),
                      .otherInputs = {{"steps.json", QJsonDocument(recipe.toJson()).toJson()},
                                      {"other.csv", mixedTable(2)}},
                      .spills = true});
    }
    return tasks;
}

QList<Task> spoolingTasks()
{
    const Editions tables = numberTables(3000);
    const Editions overAMebibyte = numberTables(60'000);
    const Editions databases = converted(tables, formatForOutput("t.sqlite"));
    const auto withBadRows = [](const QByteArray &table) {
        return table + "1,2,3,4,5\n" + table.mid(12);
    };
    const Editions sparse{"0 1:1 9000:2\n1 2:3\n0 4:1\n1 7:2\n", "0 1:2\n1 9000:3\n0 5:1\n1 6:2\n"};
    const Editions byColumn =
        savedByPython("t.npy", "import numpy; numpy.save(name, numpy.asfortranarray(rows))");
    const QStringList convert = words("convert IN -o OUT");
    QList<Task> tasks{
        {"pipe", words("convert - -o OUT"), "in.csv", "out.csv", overAMebibyte},
        {.name = "compressed input",
         .arguments = convert,
         .input = "in.csv.zst",
         .output = "out.csv",
         .editions = changed(overAMebibyte,
                             [](const QByteArray &text) { return outputOf({"zstd"}, text); }),
         .spillIsOptional = true},
        {"compressed database", convert, "in.sqlite.gz", "out.csv", changed(databases, gzipped)},
        {"workbook", convert, "in.xlsx", "out.csv", workbooks("xlsx")},
        {"Fortran order", convert, "in.npy.gz", "out.csv", changed(byColumn, gzipped)},
        {"bad rows", convert + words("--bad-rows set-aside"), "in.csv", "out.csv",
         changed(tables, withBadRows)},
        {"cutting shards", convert + words("--to csv --shard-rows 2000"), "in.csv", "out", tables},
        {"sparse training", words("prepare IN -o OUT --seed 1"), "in.svm", "out", sparse},
        {"HDF5 training", words("prepare IN -o OUT --seed 1 --memory 64K"), "in.csv", "out.h5",
         tables},
        {"checks", words("check IN -o OUT --memory 64K"), "in.csv", "out.html", tables},
    };
    for (Task &task : tasks)
        task.spills = true;
    return tasks;
}

QList<Task> readingTasks()
{
    const Editions tables = numberTables(3000);
    const QStringList convert = words("convert IN -o OUT");
    QList<Task> tasks{
        {"from gzip", convert, "in.csv.gz", "out.csv", changed(tables, gzipped)},
        {"from zip", convert, "in.zip", "out.csv", archived(tables)},
    };
    for (const Format *format : usableFormats()) {
        const QString ending = format->endings.front();
        tasks.append({"from " + format->name, convert, "in." + ending, "out.csv",
                      format->write ? converted(tables, *format) : workbooks(ending)});
    }
    return tasks;
}

} // namespace riffle::test

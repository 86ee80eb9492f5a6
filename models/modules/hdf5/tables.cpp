#include "modules/hdf5/tables.h"

#include "core/wording.h"
#include "formats/declared/column_options.h"
#include "modules/hdf5/pandas_frame.h"

#include <QRegularExpression>
#include <QSet>

namespace riffle::hdf5 {

namespace {

/// One choice of what to read. All but `name` are paths.
struct Table
{
    QString name;
    QString inputs{}; ///< Empty for a data frame.
    QString labels{};
    QString weights{};
};

QString lastPart(const QString &path)
{
    return path.section(u'/', -1);
}

QString groupOf(const QString &path)
{
    return path.section(u'/', 0, -2);
}

/// The datasets that go with "train/inputs" or "x_test", by one word of the name and by length.
std::optional<Table> pairOf(const InputFile &file, const QSet<QString> &datasets,
                            const QString &inputs)
{
    static const QRegularExpression inputsWord(
        "(?<![a-z])(inputs?|images?|features|data|x)(?![a-z])(?!.*/)",
        QRegularExpression::CaseInsensitiveOption);
    const auto partner = [&](std::initializer_list<const char *> words) {
        for (const char *word : words) {
            QString path = QString(inputs).replace(inputsWord, QLatin1String(word));
            if (path != inputs && datasets.contains(path)
                && file.length(path) == file.length(inputs))
                return path;
        }
        return QString();
    };
    const QString labels = partner({"labels", "label", "targets", "target", "y", "Y"});
    if (labels.isEmpty())
        return std::nullopt;
    return Table{inputs + u'+' + lastPart(labels), inputs, labels, partner({"weights"})};
}

std::vector<Table> tablesIn(const InputFile &file)
{
    std::vector<Table> tables;
    QSet<QString> frames;
    for (const QString &group : file.groups()) {
        if (isPandasGroup(file, group)) {
            frames << group;
            tables.push_back({group});
        }
    }
    const QSet<QString> datasets(file.datasets().begin(), file.datasets().end());
    for (const QString &path : file.datasets()) {
        const bool isPyTablesIndex = path.startsWith(u"_i_") || path.contains(u"/_i_");
        if (isPyTablesIndex || frames.contains(groupOf(path)))
            continue;
        if (const std::optional<Table> pair = pairOf(file, datasets, path))
            tables.push_back(*pair);
        tables.push_back({path, path});
    }
    return tables;
}

QStringList namesToList(const std::vector<Table> &tables)
{
    QStringList names;
    for (const Table &table : tables) {
        const std::size_t parts = table.weights.isEmpty() ? 2 : 3;
        if (!table.labels.isEmpty() && tables.size() == 1 + parts)
            return {table.name};
        names << table.name;
    }
    return names;
}

Table chosenTable(const InputFile &file, const std::vector<Table> &tables, QString member)
{
    const QStringList listed = namesToList(tables);
    if (listed.isEmpty())
        throw Error({.file = file.name()}, tr("It holds no datasets."));
    if (member.isEmpty() && listed.size() == 1)
        member = listed[0];
    member = member.split(u'/', Qt::SkipEmptyParts).join(u'/');

    std::vector<Table> fitting;
    for (const Table &table : tables) {
        if (table.name == member)
            return table;
        if (lastPart(table.name) == member
            || (!table.labels.isEmpty() && groupOf(table.inputs) == member))
            fitting.push_back(table);
    }
    if (fitting.size() == 1)
        return fitting[0];
    constexpr qsizetype mostNamed = 20;
    throw Error::wrongCall(tr("“%1” names no single dataset in %2.").arg(member, file.name()),
                           tr("Choose one of %1.").arg(listed.mid(0, mostNamed).join(u", ")));
}

void addLabelsAndWeights(const InputFile &file, const Table &chosen, const QString &wantedLabels,
                         ArrayTable &table)
{
    const QString labels = wantedLabels.isEmpty()
                               ? chosen.labels
                               : wantedLabels.split(u'/', Qt::SkipEmptyParts).join(u'/');
    if (labels.isEmpty() || wantedLabels == noLabels)
        return;
    if (!file.datasets().contains(labels))
        throw Error::wrongCall(tr("%1 has no dataset “%2”.").arg(file.name(), labels));
    table.addLabels(file.array(labels));
    if (!chosen.weights.isEmpty()) {
        Field &weight = table.arrays.emplace_back(file.array(chosen.weights)).layout.cells[0].field;
        if (weight.name.isEmpty())
            weight.name = QStringLiteral("weight");
    }
}

} // namespace

QStringList listTables(const std::shared_ptr<Input> &input, Job &job)
{
    return namesToList(tablesIn(InputFile(*input, job)));
}

std::shared_ptr<Source> openTable(const std::shared_ptr<Input> &input, const ReadOptions &options,
                                  Job &job)
{
    const auto file = std::make_shared<InputFile>(*input, job);
    const std::vector<Table> tables = tablesIn(*file);
    const Table chosen = chosenTable(*file, tables, options.member);
    ArrayTable table{.name = input->fileName(), .format = QStringLiteral("hdf5")};
    if (namesToList(tables).size() > 1)
        table.name += QStringLiteral(" › ") + chosen.name;
    if (chosen.inputs.isEmpty())
        addPandasFrame(*file, chosen.name, table, job);
    else
        table.arrays.push_back(file->array(chosen.inputs));
    addLabelsAndWeights(*file, chosen, options.labelFile, table);
    return withColumnOptions(sourceOf(std::move(table)), options);
}

} // namespace riffle::hdf5

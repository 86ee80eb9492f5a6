#include "modules/hdf5/pandas_frame.h"

#include "core/wording.h"
#include "formats/numpy/npy_header.h"

namespace riffle::hdf5 {

namespace {

Error unreadableFrame(const InputFile &file, const QString &group, const QString &cause)
{
    return {{.file = file.nameOf(group)},
            cause,
            tr("Save it again from pandas with to_csv() or to_parquet().")};
}

QStringList namesIn(const InputFile &file, const QString &path, Job &job)
{
    constexpr std::size_t mostColumns = 1'000'000;
    const auto source = sourceOf({.name = path, .format = {}, .arrays = {file.array(path)}});
    const auto rows = fetchRows(*source, job, 0, mostColumns, Cells::Texts);
    QStringList names;
    for (const std::string_view name : rows->column(0).texts)
        names << toQString(name);
    return names;
}

/// Integers that stand for times, as in "datetime64[ns]"; no unit means nanoseconds.
std::optional<Slot> timeSlot(const QString &valueType)
{
    const QLatin1String prefix("datetime64");
    if (!valueType.startsWith(prefix))
        return std::nullopt;
    const QString unit = valueType.mid(prefix.size());
    return slotOfDtype("=M8" + (unit.isEmpty() ? QStringLiteral("[ns]") : unit));
}

/// A block holds the columns of one type, as a matrix beside the list of their names.
Array blockOf(const InputFile &file, const QString &group, const QString &block, Job &job)
{
    const QString values = block + QLatin1String("_values");
    const QStringList names = namesIn(file, block + QLatin1String("_items"), job);
    if (!file.attribute(values, "PSEUDOATOM").isEmpty()) {
        throw unreadableFrame(file, group,
                              tr("pandas has pickled the column “%1”, and Riffle never loads "
                                 "pickles.")
                                  .arg(names.value(0)));
    }
    Array array = file.array(values);
    Slot item = array.layout.cells[0];
    if (item.field.type == Type::Tensor)
        item = numberSlot(item.field.element);
    item = timeSlot(file.attribute(values, "value_type").value(0)).value_or(item);

    RowLayout layout;
    for (const QString &name : names) {
        item.field.name = name;
        layout.append(item);
    }
    if (layout.rowBytes != array.layout.rowBytes)
        throw unreadableFrame(file, group, tr("The data frame is empty, or its names do not fit."));
    array.layout = std::move(layout);
    return array;
}

} // namespace

bool isPandasGroup(const InputFile &file, const QString &group)
{
    return !file.attribute(group, "pandas_type").isEmpty();
}

void addPandasFrame(const InputFile &file, const QString &group, ArrayTable &table, Job &job)
{
    const QString kind = file.attribute(group, "pandas_type").value(0);
    const QString folder = group.isEmpty() ? group : group + u'/';
    if (kind.endsWith(u"table")) {
        throw unreadableFrame(file, group,
                              tr("pandas has pickled the column names of this table, and Riffle "
                                 "never loads pickles."));
    }
    const QString columns = folder + QLatin1String("axis0");
    if (kind != u"frame" || !file.datasets().contains(columns)) {
        throw unreadableFrame(file, group,
                              tr("Of what pandas stores, Riffle reads only data frames with one "
                                 "level of column names."));
    }
    for (int i = 0;; ++i) {
        const QString block = folder + QStringLiteral("block%1").arg(i);
        if (!file.datasets().contains(block + QLatin1String("_values")))
            break;
        table.arrays.push_back(blockOf(file, group, block, job));
    }
    if (table.arrays.empty())
        throw unreadableFrame(file, group, tr("The data frame has no columns."));
    table.order = namesIn(file, columns, job);
    table.notes << Note{tr("The data frame's index is left out.")};
}

} // namespace riffle::hdf5

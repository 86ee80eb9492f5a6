#include "formats/arrays/label_files.h"

#include "core/wording.h"
#include "storage/compression/codec.h"
#include "storage/open_input.h"
#include "storage/output_file.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace riffle {

namespace {

/// "train-images.gz" belongs with "train-labels.gz", even if a "train-labels" lies there too.
std::shared_ptr<Input> labelsBeside(Input &input, std::size_t rank, Job &job)
{
    const QString shown = input.displayName();
    const QString compression = shown.mid(withoutCompressionEnding(shown).size());
    const QString name = labelPathFor(input.fileName(), rank);
    const std::shared_ptr<Input> alike = input.sibling(job, name + compression);
    return alike ? alike : input.sibling(job, name);
}

std::shared_ptr<Input> chosenLabels(Input &input, const QString &name, Job &job)
{
    // NumPy names the arrays of an .npz without their ending.
    for (const QString &spelled : {name, QString(name + ".npy")}) {
        if (auto beside = name.contains(u'/') ? nullptr : input.sibling(job, spelled))
            return beside;
    }
    return openFile(name, job);
}

/// Files named as in "X_train.npy" and "y_train.npy" are often wanted apart, so they are only
/// offered as a pair.
std::optional<Note> offerOfTargets(Input &input, Job &job)
{
    for (const QString &name : targetNamesFor(input.fileName())) {
        if (input.sibling(job, name)) {
            return Note{tr("%1 may hold the labels of these rows.").arg(name),
                        {{tr("Read it as the labels"), {{"labelFile", name}}}}};
        }
    }
    return std::nullopt;
}

} // namespace

QString labelPathFor(const QString &path, std::size_t rank)
{
    const QString plain = withoutCompressionEnding(path);
    QString name = QFileInfo(plain).fileName();
    const QString folder = plain.chopped(name.size());
    if (const qsizetype word = name.lastIndexOf(u"images"); word >= 0) {
        name.replace(word, 6, QStringLiteral("labels"));
        name.replace(QStringLiteral("idx%1").arg(rank), QStringLiteral("idx1"));
    } else {
        const qsizetype dot = name.lastIndexOf(u'.');
        name.insert(dot < 0 ? name.size() : dot, u"-labels");
    }
    return folder + name + path.mid(plain.size());
}

QStringList targetNamesFor(const QString &inputs)
{
    static const QRegularExpression mark("(?<![A-Za-z])[xX](?![A-Za-z])");
    if (!inputs.contains(mark))
        return {};
    return {QString(inputs).replace(mark, "y"), QString(inputs).replace(mark, "Y")};
}

ArrayTable withLabelFile(const std::shared_ptr<Input> &input, const QString &format,
                         const ReadOptions &options, const OpenArray &open, Job &job)
{
    ArrayTable table{.name = input->fileName(), .format = format, .arrays = {open(input, job)}};
    if (options.labelFile == noLabels)
        return table;
    const std::size_t rank = table.arrays[0].layout.cells[0].field.shape.size() + 1;
    const std::shared_ptr<Input> labels = options.labelFile.isEmpty()
                                              ? labelsBeside(*input, rank, job)
                                              : chosenLabels(*input, options.labelFile, job);
    if (labels) {
        table.addLabels(open(labels, job));
        table.detectedOptions[u"labelFile"] = labels->displayName();
    } else if (const std::optional<Note> offer = offerOfTargets(*input, job)) {
        table.notes << *offer;
    }
    return table;
}

void requireLabelsKept(const Source &source, const QString &output)
{
    const QString labels = source.detectedOptions()[u"labelFile"].toString();
    if (labels.isEmpty())
        return;
    requireNotAnInput(output, {labels});
    requireNotAnInput(labelPathFor(output, (*source.schema())[0].shape.size() + 1), {labels});
}

} // namespace riffle

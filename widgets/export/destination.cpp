#include "widgets/export/destination.h"

#include "core/resources.h"
#include "library/library.h"
#include "recipe/training/training.h"
#include "storage/compression/codec.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "workspace/settings/preferences.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace riffle {

namespace {

QString suggestedFolder(const Dataset &dataset)
{
    if (QString preferred = Preferences::stored().exportFolder; QFileInfo(preferred).isDir())
        return preferred;
    const QString folder = QFileInfo(dataset.spec().paths.value(0)).path();
    const bool isRiffles = folder.startsWith(cacheFolder()) || datasetInFolder(folder);
    const bool suits =
        dataset.isFile() && !dataset.readsPipe() && !isRiffles && QFileInfo(folder).isWritable();
    return suits ? folder : QDir::homePath();
}

/// A file for training has others beside it, whose names must be free too.
bool isTaken(const QString &path)
{
    try {
        if (const TrainingPreset &preset = trainingPresetFor(path); !preset.ending.isEmpty())
            requireRoomForTraining(path, preset, false);
        return QFileInfo::exists(path);
    } catch (const Error &) {
        return true;
    }
}

} // namespace

QString suggestedStem(const Dataset &dataset, const QString &suffix)
{
    const QString file = withoutCompressionEnding(dataset.title().section(u'›', -1).trimmed());
    QString name = QFileInfo(file).completeBaseName();
    return QDir(suggestedFolder(dataset))
        .filePath(name.replace(QRegularExpression(R"([\s:*?"<>|\\]+)"), "-") + suffix);
}

QString stemForAllParts(const Dataset &dataset, const QString &suffix)
{
    static const QRegularExpression ofOnePart(
        R"([-_]train$|train-(?=images-idx[^/]*$)|-idx\d-ubyte$)");
    return suggestedStem(dataset, {}).remove(ofOnePart) + suffix;
}

QString unusedPath(const QString &stem, const QString &ending)
{
    QString path = stem + ending;
    for (int number = 2; isTaken(path); ++number)
        path = QStringLiteral("%1-%2%3").arg(stem, QString::number(number), ending);
    return path;
}

Destination::Destination(QString stem, QWidget *parent)
    : QWidget(parent)
    , m_stem(std::move(stem))
    , m_path(new QLineEdit)
    , m_warning(plainLabel(tr("⚠ This exists, and will be replaced.")))
{
    m_path->setAccessibleName(tr("Output path"));
    auto *browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_path, 0, 0);
    layout->addWidget(browse, 0, 1);
    layout->addWidget(m_warning, 1, 0, 1, 2);
    m_warning->hide();
    setFocusProxy(m_path);
    connect(browse, &QPushButton::clicked, this, &Destination::browse);
    connect(m_path, &QLineEdit::textEdited, this, &Destination::adoptPath);
    connect(m_path, &QLineEdit::textChanged, this, &Destination::check);
}

void Destination::setEnding(const QString &ending)
{
    if (ending == m_ending && !m_path->text().isEmpty())
        return;
    QString path = m_stem.isEmpty() ? m_path->text() : unusedPath(m_stem, ending);
    if (m_stem.isEmpty()) {
        if (path.endsWith(m_ending))
            path.chop(m_ending.size());
        if (!path.endsWith(ending))
            path += ending;
    }
    m_ending = ending;
    m_path->setText(path);
}

QString Destination::path() const
{
    return typedPath(m_path->text());
}

void Destination::browse()
{
    const QString chosen = QFileDialog::getSaveFileName(this, tr("Save As"), path(), {}, nullptr,
                                                        QFileDialog::DontConfirmOverwrite);
    if (chosen.isEmpty())
        return;
    m_path->setText(QFileInfo(chosen).suffix().isEmpty() ? chosen + m_ending : chosen);
    adoptPath();
}

void Destination::adoptPath()
{
    m_stem.clear();
    emit endingChosen(QFileInfo(path()).suffix());
}

void Destination::check()
{
    m_replaces = QFileInfo::exists(path());
    m_warning->setVisible(m_replaces);
    emit changed();
}

} // namespace riffle

#include "widgets/export/destination.h"

#include "core/resources.h"
#include "core/wording.h"
#include "storage/stream_output.h"
#include "widgets/parts/controls.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QStandardPaths>

namespace riffle {

QString suggestedStem(const Dataset &dataset, const QString &suffix)
{
    QString folder = QFileInfo(dataset.spec().paths.value(0)).path();
    const QString stored = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    if (!dataset.isFile() || dataset.readsPipe() || !QFileInfo(folder).isWritable()
        || folder.startsWith(cacheFolder()) || folder.startsWith(stored + "/riffle/"))
        folder = QDir::homePath();
    const QString file = withoutCompressionEnding(dataset.title().section(u'›', -1).trimmed());
    const QString name = QFileInfo(file).completeBaseName();
    return QDir(folder).filePath(QString(name).replace(QRegularExpression(R"([\s:*?"<>|\\]+)"), "-")
                                 + suffix);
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
    QString path = m_stem + ending;
    if (m_stem.isEmpty()) {
        path = m_path->text();
        if (path.endsWith(m_ending))
            path.chop(m_ending.size());
        if (!path.endsWith(ending))
            path += ending;
    }
    for (int number = 2; !m_stem.isEmpty() && QFileInfo::exists(path); ++number)
        path = QStringLiteral("%1-%2%3").arg(m_stem, QString::number(number), ending);
    m_ending = ending;
    m_path->setText(path);
}

QString Destination::path() const
{
    QString path = m_path->text();
    if (path.startsWith(u"~/"))
        path.replace(0, 1, QDir::homePath());
    return path.isEmpty() ? path : QDir::current().absoluteFilePath(path);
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

QLineEdit *seedField(std::uint64_t seed)
{
    auto *field = new QLineEdit(QString::number(seed));
    field->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), field));
    field->setToolTip(tr("The same seed always gives the same result"));
    return field;
}

QLayout *dialogButtons(QDialog &dialog, QPushButton *accept)
{
    auto *cancel = new QPushButton(tr("Cancel"));
    auto *row = new QHBoxLayout;
    row->addStretch();
    row->addWidget(cancel);
    row->addWidget(accept);
    accept->setParent(&dialog);
    accept->setDefault(true);
    accept->setMinimumWidth(96);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, &dialog, &QDialog::accept);
    return row;
}

} // namespace riffle

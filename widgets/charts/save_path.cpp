#include "widgets/charts/save_path.h"

#include "storage/output_file.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace riffle {

QString askSavePath(QWidget *parent, const QString &title, QString suggestedName,
                    const QList<FileKind> &kinds)
{
    QStringList filters;
    for (const FileKind &kind : kinds)
        filters << QStringLiteral("%1 (*.%2)").arg(kind.title, kind.ending);
    static const QRegularExpression unsafe(QStringLiteral("\\W+"),
                                           QRegularExpression::UseUnicodePropertiesOption);
    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(kinds.first().ending);
    dialog.selectFile(suggestedName.replace(unsafe, QStringLiteral("-")).left(60));
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString &filter) {
        dialog.setDefaultSuffix(kinds.value(filters.indexOf(filter)).ending);
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

void saveBytes(const QString &path, const QByteArray &bytes)
{
    OutputFile file(path, true);
    file.write({bytes.constData(), std::size_t(bytes.size())});
    file.commit();
}

} // namespace riffle

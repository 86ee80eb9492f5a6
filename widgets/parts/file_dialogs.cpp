#include "widgets/parts/file_dialogs.h"

#include "core/wording.h"
#include "formats/format.h"
#include "workspace/settings/settings.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QRegularExpression>
#include <QTreeView>

namespace riffle {

QStringList askForTables(QWidget *parent)
{
    constexpr auto folderSetting = "folders/open";
    QStringList filters{tr("All files (*)")};
    for (const Format &format : formats()) {
        if (format.open)
            filters << QStringLiteral("%1 (*.%2)").arg(format.title, format.endings.join(u" *."));
    }
    filters << tr("Archives (*.zip *.tar *.tgz *.gz *.bz2 *.xz *.zst *.Z *.7z *.rar)")
            << tr("Recipes (*.json)");
    QFileDialog dialog(parent, tr("Open"), storedSetting(folderSetting).toString(),
                       filters.join(u";;"));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    dialog.resize(860, 500);
    // Qt's own dialog, which stands in where the desktop has none, cuts sizes and dates short.
    if (auto *files = dialog.findChild<QTreeView *>()) {
        files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    }
    QStringList paths = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles() : QStringList();
    if (!paths.isEmpty())
        storeSetting(folderSetting, QFileInfo(paths.front()).absolutePath());
    return paths;
}

QString askForRecipePath(QWidget *parent, const QString &suggestion)
{
    return QFileDialog::getSaveFileName(parent, tr("Save Recipe"), suggestion,
                                        tr("Recipes (*.json)"));
}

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

QString typedPath(QString text)
{
    if (text.startsWith(u"~/"))
        text.replace(0, 1, QDir::homePath());
    return text.isEmpty() ? text : QDir::current().absoluteFilePath(text);
}

} // namespace riffle

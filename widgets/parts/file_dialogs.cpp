#include "widgets/parts/file_dialogs.h"

#include "core/wording.h"
#include "formats/format.h"

#include <QFileDialog>
#include <QSettings>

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
    QStringList paths = QFileDialog::getOpenFileNames(
        parent, tr("Open"), QSettings().value(folderSetting).toString(), filters.join(u";;"));
    if (!paths.isEmpty())
        QSettings().setValue(folderSetting, QFileInfo(paths.front()).absolutePath());
    return paths;
}

QString askForRecipePath(QWidget *parent, const QString &suggestion)
{
    return QFileDialog::getSaveFileName(parent, tr("Save Recipe"), suggestion,
                                        tr("Recipes (*.json)"));
}

} // namespace riffle

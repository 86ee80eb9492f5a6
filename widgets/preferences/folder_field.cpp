#include "widgets/preferences/folder_field.h"

#include "core/wording.h"
#include "widgets/parts/file_dialogs.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace riffle {

FolderField::FolderField(const QString &name, const QString &folder, const QString &whenEmpty)
    : m_path(new QLineEdit(folder))
{
    m_path->setAccessibleName(name);
    m_path->setPlaceholderText(whenEmpty);
    m_path->setClearButtonEnabled(true);
    auto *browse = new QPushButton(riffle::tr("Browse…"));
    browse->setAutoDefault(false);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_path, 1);
    layout->addWidget(browse);
    setFocusProxy(m_path);

    connect(browse, &QPushButton::clicked, this, [this, name] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, name, this->folder());
            !chosen.isEmpty())
            m_path->setText(chosen);
    });
}

QString FolderField::folder() const
{
    return typedPath(m_path->text());
}

} // namespace riffle

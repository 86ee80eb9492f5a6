#pragma once

#include "workspace/library_access.h"
#include "workspace/settings/preferences.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace riffle {

class Banner;
class FolderField;

/// Memory, threads, folders, the cache and the theme. It deletes itself when closed.
class PreferencesDialog : public QDialog
{
    Q_OBJECT

public:
    PreferencesDialog(Workspace &workspace, LibraryAccess &library, QWidget *parent);

    /// Stays open, and says why, when a folder will not do.
    void accept() override;

private:
    void addExplained(const QString &label, QWidget *field, const QString &explanation);
    QWidget *makeLibraryRow(LibraryAccess &library);
    QWidget *makeCacheRow();
    Preferences chosen() const;

    Workspace &m_workspace;
    const Preferences m_stored = Preferences::stored();
    QFormLayout *m_form;
    QSpinBox *m_memory;
    QSpinBox *m_threads;
    FolderField *m_spillFolder;
    FolderField *m_exportFolder;
    QDoubleSpinBox *m_cacheLimit;
    QComboBox *m_theme;
    Banner *m_problem;
};

} // namespace riffle

#pragma once

#include "widgets/page/page.h"

class QPlainTextEdit;
class QPushButton;
class QTreeWidget;

namespace riffle {

class Banner;

/// What an archive or a workbook holds, as a tree: tables to open, documentation to read, and
/// files to extract.
class ArchivePage : public Page
{
    Q_OBJECT

public:
    ArchivePage(Dataset &dataset, Workspace &workspace);

    static constexpr bool needsSource = false;
    static bool appliesTo(const Dataset &dataset) { return dataset.members().size() > 1; }

private:
    void fillTree();
    const SourceMember *currentMember() const;
    void showCurrent();
    void openCurrent();
    /// The selected members, or all of them.
    void extract(bool all);

    const QString m_path;
    const QList<SourceMember> m_members;
    Banner *m_banner;
    QTreeWidget *m_tree;
    QPlainTextEdit *m_text;
    QPushButton *m_open;
    Background m_reading;
};

} // namespace riffle

#pragma once

#include "widgets/page/page.h"

class QStackedLayout;

namespace riffle {

/// Queries the dataset's database or, for any other file, offers to import it into one first.
class SqlPage : public Page
{
    Q_OBJECT

public:
    SqlPage(Dataset &dataset, Workspace &workspace);

    static constexpr bool needsSource = false;
    static bool appliesTo(const Dataset &dataset);

private:
    /// Offers the import instead when the file is no database.
    void query(const QString &path, const ReadOptions &start, const QString &message);
    void offerImport();
    void showPart(QWidget *part);

    QStackedLayout *m_parts;
    Background m_opening;
};

} // namespace riffle

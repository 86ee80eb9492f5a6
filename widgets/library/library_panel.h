#pragma once

#include "workspace/library_access.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace riffle {

class Banner;
class DatasetCard;
class DatasetList;

/// The side panel in which datasets are found, downloaded and opened.
class LibraryPanel : public QWidget
{
    Q_OBJECT

public:
    LibraryPanel(const Workspace &workspace, LibraryAccess &library);

    QSize sizeHint() const override { return {270, 600}; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void fillList();
    void showCurrent();
    void openCurrent();
    void download(const QString &address);
    void clearMessage();
    void showError(const Error &error);
    void askAboutChecksum(const CatalogueEntry &entry, const Error &error);
    void askToRemove();

    LibraryAccess &m_library;
    QLineEdit *m_search;
    Banner *m_banner;
    QPushButton *m_accept;
    CatalogueEntry m_changed; ///< The dataset that m_accept is about.
    DatasetList *m_list;
    QLabel *m_nothingFound;
    QPushButton *m_online;
    QPushButton *m_copyCommand;
    DatasetCard *m_card;
};

} // namespace riffle

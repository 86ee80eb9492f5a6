#include "widgets/library/dataset_card.h"

#include "commands/job_commands.h"
#include "library/citation.h"
#include "library/facts.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/theme.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMenu>
#include <QTextBrowser>

namespace riffle {

DatasetCard::DatasetCard(QWidget *parent)
    : QWidget(parent)
    , m_text(new QTextBrowser)
    , m_open(primaryButton({}))
{
    m_text->setAccessibleName(tr("Description"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(theme::spacing);

    connect(m_text, &QTextBrowser::anchorClicked, this, &QDesktopServices::openUrl);
    connect(m_open, &QPushButton::clicked, this, &DatasetCard::openRequested);

    auto *menu = new QMenu(this);
    menu->addAction(tr("Copy &Citation"), this, [this] {
        QGuiApplication::clipboard()->setText(citationText(m_dataset.entry));
    });
    menu->addAction(tr("Copy &BibTeX"), this, [this] {
        QGuiApplication::clipboard()->setText(citationBibTeX(m_dataset.entry));
    });
    m_lookUp = menu->addAction(tr("&Get Details from UCI"), this, &DatasetCard::lookUpRequested);
    m_copyCommand = menu->addAction(tr("Cop&y as Command"), this, [this] {
        copyCommand([this] { return commandToFetch(m_dataset.entry); }, this);
    });
    menu->addSeparator();
    m_showFiles = menu->addAction(tr("Show in &Folder"), this,
                                  [this] { showInFolder(m_dataset.stored->paths().first()); });
    m_remove = menu->addAction(tr("&Remove…"), this, &DatasetCard::removalRequested);
    auto *more = new QPushButton(tr("More"));
    more->setAccessibleName(tr("More about the dataset"));
    more->setMenu(menu);

    auto *buttons = new QHBoxLayout;
    buttons->setContentsMargins(theme::spacing, 0, theme::spacing, theme::spacing);
    buttons->addWidget(m_open, 1);
    buttons->addWidget(more);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_text);
    layout->addLayout(buttons);
}

void DatasetCard::describe(const ListedDataset &dataset, bool downloading)
{
    m_dataset = dataset;
    m_text->setHtml(description());
    m_open->setText(dataset.stored ? tr("Open")
                    : downloading  ? tr("Downloading…")
                                   : tr("Download"));
    m_open->setEnabled(!downloading);
    m_copyCommand->setVisible(!dataset.stored || !dataset.stored->isFromPackage());
    m_lookUp->setVisible(dataset.entry.uciId > 0);
    m_showFiles->setVisible(dataset.stored.has_value());
    m_remove->setVisible(dataset.stored && !dataset.stored->isFromPackage());
}

void DatasetCard::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        m_text->setHtml(description());
    QWidget::changeEvent(event);
}

QString DatasetCard::description() const
{
    const CatalogueEntry &entry = m_dataset.entry;
    const auto muted = [](const QString &text) {
        return QStringLiteral("<span style='color:%1'>%2</span>")
            .arg(theme::mutedText().name(), text.toHtmlEscaped());
    };
    QString html = "<h3>" + entry.name.toHtmlEscaped() + "</h3><p>" + entry.abstract.toHtmlEscaped()
                   + "</p><table style='margin-top:6px'>";
    for (const Fact &fact : factsAbout(entry, m_dataset.stored)) {
        html += QStringLiteral("<tr><td style='padding-right:8px'>%1</td><td>%2</td></tr>")
                    .arg(muted(fact.name), fact.value.toHtmlEscaped());
    }
    html += "</table>";
    if (const QString page = entry.page.toString(QUrl::FullyEncoded); isWebAddress(page)) {
        html += QStringLiteral("<p><a href=\"%1\" style='color:%2'>%3</a></p><p>%4</p>")
                    .arg(page.toHtmlEscaped(), theme::accent().name(), tr("Its web page"),
                         muted(citationText(entry)));
    }
    if (!entry.variables.isEmpty())
        html += "<h4>" + tr("Variables") + "</h4>";
    for (const Variable &variable : entry.variables) {
        QStringList traits{variable.role, variable.type, variable.description};
        traits.removeAll(QString());
        html +=
            "<div>" + variable.name.toHtmlEscaped() + u' ' + muted(traits.join(u" · ")) + "</div>";
    }
    return html;
}

} // namespace riffle

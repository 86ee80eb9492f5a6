#include "widgets/sql/sql_page.h"

#include "formats/sqlite/sqlite_format.h"
#include "storage/open_input.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "widgets/sql/import_offer.h"
#include "widgets/sql/query_view.h"

#include <QFileInfo>
#include <QStackedLayout>

namespace riffle {

namespace {

QLabel *centredCaption(const QString &text)
{
    QLabel *label = captionLabel(text);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    return label;
}

} // namespace

SqlPage::SqlPage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_parts(new QStackedLayout(this))
{
    setContentsMargins(theme::spacing, theme::spacing, theme::spacing, theme::spacing);
    const SourceSpec &spec = dataset.spec();
    if (spec.paths.size() == 1 && QFileInfo(spec.paths.front()).isFile())
        query(spec.paths.front(), spec.options, {});
    else
        offerImport();
}

bool SqlPage::appliesTo(const Dataset &dataset)
{
    if (!dataset.isFile() || dataset.isLive())
        return false;
    // An archive of several tables opens on its contents, and a database here.
    if (dataset.needsMember())
        return sqliteFormat().endings.contains(
            QFileInfo(dataset.spec().paths.front()).suffix().toLower());
    const std::vector<Field> &fields = dataset.input().schema()->fields;
    return dataset.input().source() && std::ranges::count(fields, Type::Tensor, &Field::type) == 0;
}

void SqlPage::query(const QString &path, const ReadOptions &start, const QString &message)
{
    auto work = [=, this](Job &job) -> Delivery {
        const std::shared_ptr<Input> input = openFile(path, job);
        if (!sqlite::isDatabase(readHead(*input, job, 16).toStdString()))
            return [this] { offerImport(); };
        const auto database = std::make_shared<const sqlite::Database>(*input, job);
        return [=, this, tables = database->tables()] {
            auto *view = new QueryView({path, database, tables}, start, workspace());
            showPart(view);
            if (!message.isEmpty())
                view->showMessage(message);
        };
    };
    showPart(centredCaption(tr("Opening…")));
    m_opening.start(std::move(work), {.failed = [this](const Error &error) {
                        showPart(centredCaption(error.message()));
                    }});
}

void SqlPage::offerImport()
{
    auto *offer = new ImportOffer(dataset(), workspace().jobs());
    connect(offer, &ImportOffer::imported, this,
            [this](const QString &database, const QString &table, const QString &report) {
                query(database, {.member = table}, report);
            });
    showPart(offer);
}

void SqlPage::showPart(QWidget *part)
{
    if (QWidget *old = m_parts->currentWidget())
        old->deleteLater();
    m_parts->setCurrentIndex(m_parts->addWidget(part));
    setFocusProxy(part);
}

} // namespace riffle

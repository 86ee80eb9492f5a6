#include "widgets/page/page_list.h"

#include "core/wording.h"
#include "widgets/checks/checks_page.h"
#include "widgets/images/images_page.h"
#include "widgets/import/archive_page.h"
#include "widgets/sql/sql_page.h"
#include "widgets/statistics/statistics_page.h"
#include "widgets/table/table_page.h"
#include "widgets/training/batches_page.h"

namespace riffle {

namespace {

template<typename Kind>
PageKind page(const QString &title, const QString &icon)
{
    return {title,
            icon,
            Kind::needsSource,
            &Kind::appliesTo,
            &Kind::comesFirst,
            [](Dataset &dataset, Workspace &workspace) -> Page * {
                return new Kind(dataset, workspace);
            }};
}

} // namespace

std::vector<PageKind> pageKinds()
{
    return {
        page<TablePage>(tr("Table"), "table"),

        page<StatisticsPage>(tr("Statistics"), "chart"),

        page<ImagesPage>(tr("Images"), "image"),

        page<SqlPage>(tr("SQL"), "database"),

        page<ChecksPage>(tr("Checks"), "checks"),

        page<BatchesPage>(tr("Batches"), "batches"),

        page<ArchivePage>(tr("Contents"), "archive"),
    };
}

} // namespace riffle

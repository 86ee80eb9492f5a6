#include "widgets/import/bad_rows_dialog.h"

#include "core/wording.h"
#include "storage/stream_output.h"
#include "widgets/parts/controls.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace riffle {

namespace {

constexpr qsizetype mostListedRows = 5000;

QList<QStringList> firstBadRows(const Source &source, Job &job)
{
    constexpr std::size_t longestText = 500;
    QList<QStringList> rows;
    source.listBadRows([&](const BadRow &row) {
        job.checkpoint();
        if (rows.size() < mostListedRows) {
            rows << QStringList{row.place.toString(), row.cause,
                                toQString(row.text.substr(0, longestText)).replace(u'\n', u'↵')};
        }
    });
    return rows;
}

} // namespace

BadRowsDialog::BadRowsDialog(std::shared_ptr<Source> source, JobQueue &jobs, QWidget *parent)
    : QDialog(parent)
    , m_source(std::move(source))
    , m_jobs(jobs)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Rows Set Aside"));
    resize(820, 420);
    auto *list = new QTreeWidget;
    list->setAccessibleName(windowTitle());
    list->setHeaderLabels({tr("Place"), tr("Cause"), tr("Text")});
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    QLabel *status = captionLabel();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("Save All…"), QDialogButtonBox::ActionRole),
            &QPushButton::clicked, this, &BadRowsDialog::save);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(list);
    layout->addWidget(status);
    layout->addWidget(buttons);

    auto work = [list, status, source = m_source](Job &job) -> Delivery {
        return [=, rows = firstBadRows(*source, job)] {
            for (const QStringList &row : rows)
                list->addTopLevelItem(new QTreeWidgetItem(row));
            list->resizeColumnToContents(0);
            list->resizeColumnToContents(1);
            status->setText(tr("Showing %1 of %2.")
                                .arg(grouped(std::uint64_t(rows.size())),
                                     counted(source->badRowCount(), tr("row"), tr("rows"))));
        };
    };
    m_listing.start(std::move(work),
                    {.failed = [status](const Error &error) { status->setText(error.message()); }});
}

void BadRowsDialog::save()
{
    const QString path = QFileDialog::getSaveFileName(this, tr("Save the Rows Set Aside"),
                                                      QStringLiteral("set-aside.txt"));
    if (path.isEmpty())
        return;
    m_jobs.add(tr("Saving the rows set aside"), this, [source = m_source, path](Job &job) {
        StreamOutput output(path, true, job);
        source->listBadRows([&](const BadRow &row) {
            job.checkpoint();
            output.write(row.place.toString().toStdString() + '\t' + row.text + '\n');
        });
        output.commit();
        return Delivery();
    });
}

} // namespace riffle

#include "widgets/sql/import_offer.h"

#include "commands/job_commands.h"
#include "core/wording.h"
#include "formats/opening/member_names.h"
#include "widgets/export/destination.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/column_checklist.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/parts/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace riffle {

namespace {

/// One spec for each file, or for each table in the one file. The open table keeps its options.
QList<SourceSpec> separately(const SourceSpec &open, const QList<SourceMember> &members)
{
    QList<SourceSpec> specs;
    for (const SourceMember &member : members) {
        if (member.kind == SourceMember::Kind::Table)
            specs << (member.name == open.options.member
                          ? open
                          : SourceSpec{open.paths, {.member = member.name}});
    }
    for (const QString &file : members.isEmpty() ? filesOf(open) : QStringList())
        specs << SourceSpec{{file}, open.options};
    return specs;
}

QString reportOn(const sqlite::ImportTable &table, const Source &source, const Written &written)
{
    QString report = ImportOffer::tr("Imported %1 into %2.")
                         .arg(counted(written.rows, tr("row"), tr("rows")), table.name);
    if (source.badRowCount() > 0)
        report +=
            u' ' + tr("Set aside: %1.").arg(counted(source.badRowCount(), tr("row"), tr("rows")));
    for (const Note &note : written.notes)
        report += u' ' + note.text;
    return report;
}

} // namespace

ImportOffer::ImportOffer(const Dataset &dataset, JobQueue &jobs, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_jobs(jobs)
    , m_form(new QFormLayout)
    , m_path(new QLineEdit(unusedPath(suggestedStem(dataset, {}), ".sqlite")))
    , m_names(plainLabel())
    , m_all(new QCheckBox)
    , m_ifExists(new QComboBox)
    , m_indexed(new ColumnChecklist)
    , m_import(primaryButton(tr("Import and Query"), "database"))
    , m_problem(new Banner)
{
    auto *layout = new QHBoxLayout(this);
    layout->addStretch(1);
    layout->addWidget(makeForm(), 6, Qt::AlignVCenter);
    layout->addStretch(1);
    setFocusProxy(m_import);

    connect(m_import, &QPushButton::clicked, this, &ImportOffer::startImport);
    connect(m_path, &QLineEdit::returnPressed, m_import, &QPushButton::click);
    connect(m_path, &QLineEdit::textChanged, this, &ImportOffer::refresh);
    connect(m_all, &QCheckBox::toggled, this, &ImportOffer::plan);
    connect(&dataset, &Dataset::sourceChanged, this, &ImportOffer::plan);
    connect(&dataset, &Dataset::surroundingsChanged, this, &ImportOffer::refresh);
    plan();
}

QWidget *ImportOffer::makeForm()
{
    QLabel *title = plainLabel(tr("Query this table with SQL"));
    title->setFont(theme::font(1.4, QFont::DemiBold));
    QLabel *caption =
        captionLabel(tr("Its rows are copied into a SQLite database. The file stays as it is."));
    caption->setWordWrap(true);
    m_names->setWordWrap(true);
    m_path->setAccessibleName(tr("Database"));
    m_ifExists->setAccessibleName(tr("If the table exists"));
    m_ifExists->addItems(
        {tr("Stop"), tr("Replace it"), tr("Append to it")}); // As in IfTableExists.
    m_indexed->setAccessibleName(tr("Columns to index"));
    m_indexed->setToolTip(tr("An index makes joins and searches on a column quick"));

    auto *browse = new QPushButton(tr("Browse…"));
    connect(browse, &QPushButton::clicked, this, &ImportOffer::browse);
    auto *place = new QHBoxLayout;
    place->addWidget(m_path);
    place->addWidget(browse);
    m_form->addRow(tr("Database"), place);
    m_form->addRow(tr("Table"), m_names);
    m_form->addRow(QString(), m_all);
    m_form->addRow(tr("If it exists"), m_ifExists);
    m_form->addRow(tr("Index"), m_indexed);

    auto *card = new QWidget;
    card->setMaximumWidth(600);
    auto *layout = new QVBoxLayout(card);
    layout->addWidget(title);
    layout->addWidget(caption);
    layout->addSpacing(theme::spacing);
    layout->addLayout(m_form);
    layout->addWidget(m_problem);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(copyCommandButton(
        [this] { return commandToImport(chosenTables(), database(), ifExists()); }, m_import));
    buttons->addStretch();
    buttons->addWidget(m_import);
    layout->addLayout(buttons);
    return card;
}

void ImportOffer::browse()
{
    const QString chosen = QFileDialog::getSaveFileName(
        this, tr("Import Into"), database(),
        tr("SQLite databases (*.sqlite *.sqlite3 *.db);;All files (*)"), nullptr,
        QFileDialog::DontConfirmOverwrite);
    if (!chosen.isEmpty())
        m_path->setText(chosen);
}

void ImportOffer::plan()
{
    auto work = [this, spec = m_dataset.spec(), members = m_dataset.members(),
                 all = m_all->isChecked()](Job &job) -> Delivery {
        const QList<SourceSpec> specs = all ? separately(spec, members) : QList{spec};
        return [this, tables = sqlite::planImport(specs, job)] { showPlan(tables); };
    };
    m_tables.clear();
    m_problem->hide();
    m_planning.start(std::move(work), {.failed = [this](const Error &error) {
                         m_problem->showMessage(Banner::Tone::Problem, windowMessage(error));
                     }});
    refresh();
}

void ImportOffer::showPlan(const QList<sqlite::ImportTable> &tables)
{
    m_tables = tables;
    QStringList names;
    QStringList columns;
    QStringList indexed;
    for (const sqlite::ImportTable &table : tables) {
        names << table.name;
        for (const QString &column : table.columns)
            columns << entryFor(table, column);
        for (const QString &column : table.indexed)
            indexed << entryFor(table, column);
    }
    m_names->setText(shortList(names));
    m_indexed->setColumns(columns, indexed);
    refresh();
}

void ImportOffer::refresh()
{
    const QStringList &paths = m_dataset.spec().paths;
    const auto tables =
        std::ranges::count(m_dataset.members(), SourceMember::Kind::Table, &SourceMember::kind);
    m_all->setText(tables > 1 ? withoutMnemonics(
                       tr("All %1 tables in %2")
                           .arg(QString::number(tables), QFileInfo(paths.front()).fileName()))
                              : tr("One table for each file"));
    m_form->setRowVisible(m_all,
                          tables > 1 || paths.size() > 1 || !QFileInfo(paths.value(0)).isFile());
    m_form->setRowVisible(m_ifExists, QFileInfo(database()).isFile());
    m_import->setEnabled(!m_tables.isEmpty() && !m_importing && !m_path->text().isEmpty());
}

QString ImportOffer::database() const
{
    return typedPath(m_path->text());
}

QString ImportOffer::entryFor(const sqlite::ImportTable &table, const QString &column) const
{
    return m_tables.size() == 1 ? column : table.name + " › " + column;
}

sqlite::IfTableExists ImportOffer::ifExists() const
{
    return sqlite::IfTableExists(m_ifExists->currentIndex());
}

QList<sqlite::ImportTable> ImportOffer::chosenTables() const
{
    QList<sqlite::ImportTable> tables = m_tables;
    const QStringList ticked = m_indexed->columns();
    for (sqlite::ImportTable &table : tables) {
        table.indexed = table.columns;
        table.indexed.removeIf(
            [&](const QString &column) { return !ticked.contains(entryFor(table, column)); });
    }
    return tables;
}

void ImportOffer::startImport()
{
    auto work = [this, tables = chosenTables(), path = database(),
                 ifExists = ifExists()](Job &job) -> Delivery {
        QStringList reports;
        sqlite::importTables(tables, path, ifExists, job,
                             [&](const auto &...loaded) { reports << reportOn(loaded...); });
        constexpr qsizetype mostReports = 4;
        const QString report = reports.size() <= mostReports
                                   ? reports.join(u' ')
                                   : tr("Imported %1 tables.").arg(reports.size());
        return [this, path, report, first = tables.front().name] {
            emit imported(path, first, report);
        };
    };
    m_problem->hide();
    m_importing = true;
    const QueuedJob *job = m_jobs.add(tr("Importing into %1").arg(QFileInfo(database()).fileName()),
                                      this, std::move(work));
    connect(job, &QueuedJob::ended, this, [this] {
        m_importing = false;
        refresh();
    });
    refresh();
}

} // namespace riffle

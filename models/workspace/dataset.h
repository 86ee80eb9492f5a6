#pragma once

#include "recipe/recipe.h"
#include "workspace/live_table.h"

namespace riffle {

class RecipeModel;

/// What to open in a tab. All but the spec may be left out.
struct OpenRequest
{
    SourceSpec spec{};
    QString title{};
    QString label{};                  ///< The column to predict.
    QStringList leftOut{};            ///< Columns that give the label away.
    std::optional<SourceSpec> test{}; ///< Found beside the data when not given.
    QList<Note> notes{};              ///< Shown beside the source's own.
    /// For a table that is no file, such as a query's result. Called on a worker.
    LiveTable::Opener opener{};
    /// Its steps, seed and output. The spec is then taken exactly as it is.
    std::optional<Recipe> recipe{};
    QString recipeFile{};
};

/// What one tab shows: a table as it is read, or the preview of a step applied to it.
/// It is used on the window's thread only; workers take a copy of source().
class Dataset : public QObject
{
    Q_OBJECT

public:
    /// With no options given, takes those that were chosen for the same file before.
    explicit Dataset(OpenRequest request, QObject *parent = nullptr);

    QString title() const;
    const SourceSpec &spec() const { return m_request.spec; }
    /// False for a table that is no file, whose options cannot change.
    bool isFile() const { return !m_request.opener; }
    bool readsPipe() const { return m_readsPipe; }
    /// A pipe, or a file that is being followed.
    bool isLive() const { return spec().options.follow || readsPipe(); }
    /// Reads the table anew, and remembers the options for its file.
    void reopen(const ReadOptions &options);
    void reload() { reopen(spec().options); }
    /// Whether the error is about one of its files, which may have changed since it was opened.
    bool isHelpedByReloading(const Error &error) const;
    /// The options without those that the user chose for reading the text.
    ReadOptions usualOptions() const;
    void applyFix(const Fix &fix) { reopen(spec().options.with(fix.options)); }

    /// Null while it opens, and when that failed.
    const std::shared_ptr<Source> &source() const { return shown().source(); }
    /// Never null, like the summary. Either may have no columns yet.
    const std::shared_ptr<const Schema> &schema() const { return shown().schema(); }
    const std::shared_ptr<const TableSummary> &summary() const { return shown().summary(); }
    /// The rows known so far, which are all of them once the state is Ready.
    std::uint64_t rows() const { return shown().rows(); }
    /// No row from here on may be asked for: it does not exist, or a live source would wait for it.
    std::uint64_t rowLimit() const;
    ScanState state() const { return shown().state(); }
    Progress progress() const { return shown().progress(); }
    const std::optional<Error> &error() const { return shown().error(); }
    QList<Note> notes() const;

    const SummaryOptions &summaryOptions() const { return shown().summaryOptions(); }
    /// Scans again from the first row.
    void scan(const SummaryOptions &options);
    void setPaused(bool paused) { shown().setPaused(paused); }
    /// Keeps the partial summary.
    void stopScan() { shown().stop(); }

    /// The table as it is read, whatever is shown.
    const LiveTable &input() const { return m_input; }
    /// For a job that reads the input to its end, which a followed file has only when opened anew.
    LiveTable::Opener wholeInput() const;
    RecipeModel &recipe() const { return *m_recipe; }
    /// Shows the opener's table in place of the input; an empty opener shows the input again.
    void setPreview(LiveTable::Opener opener);
    bool isPreview() const { return m_isPreview; }

    /// The column to predict, as the user, the catalogue or the file gave it; else empty.
    QString label() const;
    void setLabel(const QString &column);
    const QStringList &leftOut() const { return m_request.leftOut; }
    const std::optional<SourceSpec> &testPartner() const { return m_test; }

    /// What the archive or workbook holds, documentation too. Empty for a single table.
    const QList<SourceMember> &members() const { return m_members; }
    /// The file holds several tables, and none is chosen yet.
    bool needsMember() const;
    /// Until it ends, an error in opening may only mean that a member must be chosen.
    bool isLookingAround() const { return m_lookingAround.isRunning(); }

signals:
    /// Everything about the table is new, and source() may be null.
    void sourceChanged();
    /// The same source has corrected its columns.
    void schemaChanged();
    /// About a dozen times a second during a scan.
    void summaryChanged();
    void rowsChanged();
    void notesChanged();
    void stateChanged();
    void labelChanged();
    /// members() or testPartner() has been found.
    void surroundingsChanged();
    /// The input has been opened, or has ended its scan.
    void inputChanged();

private:
    const LiveTable &shown() const { return m_isPreview ? m_preview : m_input; }
    LiveTable &shown() { return m_isPreview ? m_preview : m_input; }
    void relayWhileShown(const LiveTable &table);
    void open();
    void consultCatalogue();
    void lookAround();

    OpenRequest m_request;
    bool m_readsPipe;
    ReadOptions m_catalogueOptions;
    LiveTable m_input;
    LiveTable m_preview;
    bool m_isPreview = false;
    RecipeModel *m_recipe = nullptr;
    Background m_lookingAround;
    QList<SourceMember> m_members;
    std::optional<SourceSpec> m_test;
};

} // namespace riffle

#pragma once

#include "recipe/training/training.h"
#include "workspace/dataset.h"

namespace riffle {

/// A tensor of two dimensions or more.
bool hasImageColumn(const Schema &schema);

/// What was chosen for this table before; else the defaults, in the format used last or, for
/// images, as HDF5.
TrainingOptions usualTrainingOptions(const Dataset &dataset);
void rememberTrainingOptions(const Dataset &dataset, const TrainingOptions &options);

/// Keeps the plan of an export for training up to date, in the background, as choices change.
class TrainingPlanner : public QObject
{
    Q_OBJECT

public:
    ~TrainingPlanner() override { releaseInBackground(std::move(m_table)); }

    /// Reads the recipe's result, and then plans. An empty opener only forgets the table.
    void read(const Recipe &recipe, LiveTable::Opener open, const std::optional<SourceSpec> &test);
    void setOptions(const TrainingOptions &options);

    bool isBusy() const { return m_work.isRunning(); }
    Progress progress() const { return m_work.progress(); }
    /// Each is set once the work on it has ended well, and the error once it has not.
    const std::shared_ptr<const TrainingTable> &table() const { return m_table; }
    const std::optional<TrainingPlan> &plan() const { return m_plan; }
    const std::optional<Error> &error() const { return m_error; }

signals:
    void changed();

private:
    void makePlan();
    void start(Work work);

    TrainingOptions m_options;
    std::shared_ptr<const TrainingTable> m_table;
    std::optional<TrainingPlan> m_plan;
    std::optional<Error> m_error;
    Background m_work;
};

} // namespace riffle

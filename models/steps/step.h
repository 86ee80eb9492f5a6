#pragma once

#include "core/source.h"
#include "steps/settings.h"

#include <QJsonObject>

namespace riffle {

/// One step of a recipe, as data.
struct Step
{
    QString kind;           ///< Its name in the registry: "shuffle".
    QJsonObject settings{}; ///< What only that kind understands.
    /// What it learnt from training rows. Empty until it is first applied; whoever changes this
    /// step or one before it empties it again.
    QJsonObject fitted{};
    bool enabled = true;

    bool operator==(const Step &) const = default;
};

/// What a step's random choices depend on, beside a row's id: its position in the step's input.
struct Seed
{
    std::uint64_t value = 0;
    std::uint64_t step = 0; ///< The step's place in its recipe.
    std::uint64_t epoch = 0;
};

/// What becomes of parameters that were saved. Without any, a step always fits them.
enum class Fitting : std::uint8_t { Keep, Refit, Update };

/// What a step is given beside its input and its settings.
struct StepContext
{
    Job &job; ///< For the call alone: the result must not keep it.
    Seed seed{};
    Fitting fitting = Fitting::Keep;
    /// Opens the value of a Setting::Kind::File, so that the runner knows all its inputs.
    std::function<std::shared_ptr<Source>(const QJsonObject &file)> open{};
    /// Where a step that runs on a guess of its own keeps it through a restart. It starts at 0.
    /// Without it, a step makes sure before it returns.
    std::shared_ptr<std::atomic<int>> guess{};
    /// Step::fitted, to be read and replaced. applyStep() fills it in.
    QJsonObject fitted{};
};

/// One entry of the registry.
struct StepKind
{
    QString name;
    QString title{}; ///< "Fill missing values"
    QString group{}; ///< Its place in a menu: "Columns", "Rows", "Values", "Features", "Training".
    QString help{};  ///< A sentence or two for its form.
    QList<Setting> settings{};
    /// May scan the input to fit parameters or to count rows. The result has its columns at once,
    /// and does the rest of the work when it is scanned. Its notes() and its rows set aside
    /// include the input's; the two rowCount()s tell how many rows the step left out.
    std::shared_ptr<Source> (*apply)(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &context) = nullptr;
    /// One line for a list of steps: "Drop casual, registered". The title serves without it.
    QString (*describe)(const Settings &settings) = nullptr;
};

/// Every kind, in the order of a menu.
const std::vector<StepKind> &stepKinds();
/// A name that is not in the registry is a wrong call.
const StepKind &stepKind(const QString &name);

/// The step's result, or the input itself when it is switched off. Stores what was fitted in
/// `step`.
///
/// A result relies on the schema that its input had at this call. So either settle the source
/// first, or apply and scan inside one withRestart(), on a fresh copy of the steps each time.
/// For a quick preview, apply a copy of the steps to previewOf() the source.
std::shared_ptr<Source> applyStep(Step &step, std::shared_ptr<Source> input, StepContext context);

QString describeStep(const Step &step);

/// The first rows of a source, copied into memory with their spelling and with final types: at most
/// `rows` of them, and fewer where they are long. It takes a moment on a table of any size.
std::shared_ptr<Source> previewOf(Source &source, Job &job, std::size_t rows = 20'000);

} // namespace riffle

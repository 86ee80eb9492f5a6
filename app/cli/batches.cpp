#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "cli/frame/source_or_recipe.h"
#include "core/wording.h"
#include "formats/numpy/npy_header.h"
#include "recipe/batches/mini_batches.h"
#include "recipe/training/training_output.h"
#include "storage/file.h"
#include "storage/system/process.h"

namespace riffle::cli {

namespace {

Mixing mixingNamed(const QString &name)
{
    const qsizetype index = QStringList{"full", "blocks", "none"}.indexOf(name);
    if (index < 0)
        throw Error::wrongCall(tr("--shuffle takes full, blocks or none, not “%1”.").arg(name));
    return Mixing(index);
}

/// Writes arrays as .npy files, one after another. Their headers seldom change.
class ArrayStream
{
public:
    void append(const MiniArray &array, Bytes &out)
    {
        if (array.shape != m_shape || array.element != m_element)
            m_header = npyHeader(dtypeOf(numberSlot(array.element)), array.shape);
        m_shape = array.shape;
        m_element = array.element;
        out.append(m_header);
        out.append(array.bytes);
    }

private:
    std::vector<std::size_t> m_shape;
    Element m_element = Element::F32;
    std::string m_header;
};

class Batches final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        arguments.option("--size", "N", m_size, tr("Rows in a batch (32)"));
        arguments.repeated(
            "--label", "COL,...",
            [this](const QString &text) {
                m_options.labels << text.split(u',', Qt::SkipEmptyParts);
            },
            tr("The columns of y (the recipe's, or a guess)"));
        arguments.option(
            "--part", "PART", [this](const QString &name) { m_options.part = partNamed(name); },
            tr("train (the default), val or test"));
        arguments.option("--epochs", "N", m_options.epochs,
                         tr("Passes over the rows (1); 0 never ends"));
        arguments.option(
            "--seed", "N", [this](const QString &text) { m_seed = wholeNumber("--seed", text); },
            tr("Decides the order (the recipe's, or a fresh one)"));
        arguments.option(
            "--shuffle", "HOW",
            [this](const QString &name) { m_options.mixing = mixingNamed(name); },
            tr("full (the default), blocks or none"));
        arguments.flag("--drop-last", m_options.dropLast,
                       tr("Leave out an epoch's short last batch"));
        arguments.footer(
            tr("SOURCE may be a recipe. Each batch is two .npy arrays, x and then y."));
    }

    void run(Job &job) override
    {
        if (isTerminal(StandardStream::Output)) {
            throw Error::wrongCall(tr("Batches are binary, and no use on a terminal."),
                                   tr("Send them to a pipe or a file."));
        }
        const Recipe recipe = recipeOf(m_reading.spec());
        m_options.size = m_size;
        m_options.seed = m_seed;
        job.beginStage(tr("Reading"));
        const auto source = openSource(recipe.source, job);

        File output = File::openToWrite("-");
        ArrayStream x;
        ArrayStream y;
        Bytes bytes;
        const auto write = [&](const MiniBatch &batch) {
            bytes.clear();
            x.append(batch.x, bytes);
            y.append(batch.y, bytes);
            output.write(asText(bytes));
            return true;
        };
        forEachMiniBatch(
            recipe, source, m_options, job, [](const auto &layout) { tell(layout.notes); }, write);
        m_reading.report(*source);
    }

private:
    Reading m_reading;
    MiniBatchOptions m_options;
    std::uint64_t m_size = MiniBatchOptions().size;
    std::optional<std::uint64_t> m_seed;
};

} // namespace

std::unique_ptr<Command> batchesCommand()
{
    return std::make_unique<Batches>();
}

} // namespace riffle::cli

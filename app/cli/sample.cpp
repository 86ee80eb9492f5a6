#include "recipe/sample.h"

#include "cli/command.h"
#include "cli/frame/writing.h"
#include "core/wording.h"

namespace riffle::cli {

namespace {

class Sample final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_writing.declare(arguments);
        arguments.option("--rows", "N", m_rows, tr("How many rows (%1)").arg(grouped(sampleRows)));
    }

    void run(Job &job) override
    {
        const Recipe recipe{.output = m_writing.output()};
        Writing::report(runRecipe(recipe, sampleSource(m_rows), job), recipe.output, json);
    }

private:
    Writing m_writing;
    std::uint64_t m_rows = sampleRows;
};

} // namespace

std::unique_ptr<Command> sampleCommand()
{
    return std::make_unique<Sample>();
}

} // namespace riffle::cli

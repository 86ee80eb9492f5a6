#include "cli/command.h"
#include "cli/frame/reading.h"
#include "cli/frame/writing.h"

namespace riffle::cli {

namespace {

class Convert final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        m_writing.declare(arguments);
        m_writing.declareRecipe(arguments);
    }

    void run(Job &job) override
    {
        const Recipe recipe{.source = m_reading.spec(), .output = m_writing.output()};
        Writing::report(m_writing.run(recipe, job), recipe.output, json);
    }

private:
    Reading m_reading;
    Writing m_writing;
};

} // namespace

std::unique_ptr<Command> convertCommand()
{
    return std::make_unique<Convert>();
}

} // namespace riffle::cli

#pragma once

#include "cli/frame/arguments.h"
#include "recipe/runner.h"

namespace riffle::cli {

/// The part of a command that writes a table: -o, --force and the choice of format.
class Writing
{
public:
    enum Need : std::uint8_t { Required, Optional };

    void declare(Arguments &arguments, Need need = Required);
    /// Adds --save-recipe, which run() sees to.
    void declareRecipe(Arguments &arguments);

    RunReport run(const Recipe &recipe, Job &job, Fitting fitting = Fitting::Keep) const;
    bool savesRecipe() const { return !m_recipePath.isEmpty(); }
    const Output &output() const { return m_output; }
    /// Tells the run's notes, and prints its accounts: as text after `lines`, or as JSON together
    /// with `more`. They go to standard error when the table itself went to standard output.
    static void report(const RunReport &run, const Output &output, bool json, QJsonObject more = {},
                       QStringList lines = {});

private:
    Output m_output;
    QString m_recipePath;
};

} // namespace riffle::cli

#include "cli/command.h"
#include "cli/frame/reading.h"
#include "cli/frame/writing.h"
#include "core/wording.h"

namespace riffle::cli {

namespace {

class Shuffle final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        m_writing.declare(arguments);
        m_writing.declareRecipe(arguments);
        arguments.option("--seed", "N", m_seed, tr("Decides the order (a fresh one)"));
    }

    void run(Job &job) override
    {
        const RunReport run =
            m_writing.run(shuffleRecipe(m_reading.spec(), m_seed, m_writing.output()), job);
        const ShuffleReport &shuffle = run.shuffle.value();
        const QString place = shuffle.spilledBytes == 0
                                  ? tr("in memory")
                                  : tr("through %1 on disk").arg(byteSize(shuffle.spilledBytes));
        Writing::report(run, m_writing.output(), json,
                        {{"seed", seedToJson(m_seed)},
                         {"checksum_in", shuffle.before.checksumText()},
                         {"checksum_out", shuffle.after.checksumText()},
                         {"spilled_bytes", qint64(shuffle.spilledBytes)}},
                        {tr("Shuffled with seed %1, %2.").arg(m_seed).arg(place),
                         tr("Checksum of the rows: %1 in, %2 out.")
                             .arg(shuffle.before.checksumText(), shuffle.after.checksumText())});
    }

private:
    Reading m_reading;
    Writing m_writing;
    std::uint64_t m_seed = freshSeed();
};

} // namespace

std::unique_ptr<Command> shuffleCommand()
{
    return std::make_unique<Shuffle>();
}

} // namespace riffle::cli

#pragma once

#include "core/source.h"
#include "storage/input.h"

#include <mutex>

namespace riffle {

/// What rows have shown that the file's header did not say, as numbers that only grow. The format
/// gives each its meaning.
using Evidence = std::vector<std::uint32_t>;

/// A file whose schema follows from its header and from evidence in its rows. When a scan meets
/// evidence that changes the schema, all of it is gathered in one pass, so there is one restart. A
/// format that can skim gets to try that first, for one restart more if it missed something.
class GuessedSource : public Source
{
public:
    explicit GuessedSource(std::shared_ptr<Input> input)
        : m_input(std::move(input))
    {
    }

    /// To be called once, before anything else. With no evidence to gather, the guess is final.
    void guessFromFirstRows(Job &job, std::size_t evidenceSize);

    QString name() const override { return m_input->fileName(); }
    std::shared_ptr<const Schema> schema() const override { return guess().schema; }
    void settle(Job &job) override;
    void scan(Job &job, const Scan &scan, const Visitor &visit) override;
    std::uint64_t estimatedBytes() const override { return m_input->estimatedSize(); }
    QByteArray fingerprint() const override { return m_input->fingerprint(); }

protected:
    struct Guess
    {
        Evidence evidence;
        std::shared_ptr<const Schema> schema;
        bool final = false;
        bool skimmed = false;
    };
    /// Takes a batch and the guess's evidence, raised by what the batch has shown. A cell that
    /// contradicts the guess is missing.
    using Reader = std::function<Commit(const Batch &, const Evidence &, std::size_t worker)>;

    virtual Schema schemaFor(const Evidence &evidence) const = 0;
    virtual void read(Job &job, const Scan &scan, const Guess &guess, const Reader &reader) = 0;

    /// Raises the evidence by what can be found much sooner than by reading, and never beyond what
    /// reading would show. False where the format has no such way.
    virtual bool skim(Job &, Evidence &) { return false; }

    Guess guess() const;
    const std::shared_ptr<Input> &input() const { return m_input; }

private:
    void revise(Job &job, const Scan &scan);
    bool reviseBySkimming(Job &job, Evidence evidence);

    const std::shared_ptr<Input> m_input;
    mutable std::mutex m_guessMutex;
    Guess m_guess;
};

} // namespace riffle

#include "formats/declared/guessed_source.h"

#include "core/wording.h"

namespace riffle {

namespace {
struct GuessRefuted
{
    Evidence evidence;
};
} // namespace

void GuessedSource::guessFromFirstRows(Job &job, std::size_t evidenceSize)
{
    m_guess.evidence.resize(evidenceSize);
    m_guess.schema = std::make_shared<Schema>(schemaFor(m_guess.evidence));
    m_guess.final = evidenceSize == 0;
    if (!m_guess.final)
        revise(job, {.until = 1, .preview = true});
}

GuessedSource::Guess GuessedSource::guess() const
{
    const std::scoped_lock lock(m_guessMutex);
    return m_guess;
}

void GuessedSource::settle(Job &job)
{
    if (!guess().final)
        revise(job, {});
}

void GuessedSource::revise(Job &job, const Scan &scan)
{
    const Guess before = guess();
    Evidence all = before.evidence;
    read(job, scan, before, [&](const Batch &, const Evidence &found, std::size_t) -> Commit {
        return [&all, found] { std::ranges::transform(all, found, all.begin(), std::ranges::max); };
    });
    auto schema = std::make_shared<Schema>(schemaFor(all));
    const std::scoped_lock lock(m_guessMutex);
    m_guess = {std::move(all), std::move(schema), scan.isWhole()};
}

bool GuessedSource::reviseBySkimming(Job &job, Evidence evidence)
{
    if (!skim(job, evidence))
        return false;
    auto schema = std::make_shared<Schema>(schemaFor(evidence));
    const std::scoped_lock lock(m_guessMutex);
    if (!m_guess.final)
        m_guess = {.evidence = std::move(evidence), .schema = std::move(schema), .skimmed = true};
    return true;
}

void GuessedSource::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    const Guess tried = guess();
    try {
        read(job, scan, tried, [&](const Batch &batch, const Evidence &found, std::size_t worker) {
            if (!scan.preview && found != tried.evidence && schemaFor(found) != *tried.schema)
                throw GuessRefuted{found};
            return visit(batch, worker);
        });
    } catch (const GuessRefuted &refuted) {
        if (tried.final) {
            throw Error({.file = m_input->displayName()},
                        tr("The file has changed since it was opened."), tr("Open it again."));
        }
        if (tried.skimmed || !reviseBySkimming(job, refuted.evidence))
            settle(job);
        throw GuessRevised();
    }
    const std::scoped_lock lock(m_guessMutex);
    m_guess.final |= scan.isWhole() && !scan.preview;
}

} // namespace riffle

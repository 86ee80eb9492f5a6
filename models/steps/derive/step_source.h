#pragma once

#include "core/source.h"

namespace riffle {

/// The result of a step, which is like its input in all that it does not override.
class StepSource : public Source
{
public:
    explicit StepSource(std::shared_ptr<Source> input)
        : m_input(std::move(input))
    {
    }

    QString name() const override { return m_input->name(); }
    QString format() const override { return m_input->format(); }
    std::shared_ptr<const Schema> schema() const override { return m_input->schema(); }
    void settle(Job &job) override { m_input->settle(job); }
    std::optional<std::uint64_t> rowCount() const override { return m_input->rowCount(); }
    std::uint64_t estimatedBytes() const override { return m_input->estimatedBytes(); }
    QList<Note> notes() const override { return m_input->notes(); }
    std::uint64_t badRowCount() const override { return m_input->badRowCount(); }
    void listBadRows(const std::function<void(const BadRow &)> &take) const override
    {
        m_input->listBadRows(take);
    }

protected:
    Source &input() const { return *m_input; }

private:
    std::shared_ptr<Source> m_input;
};

/// The same scan, but with every batch of the schema's own types.
inline Scan withoutWidening(Scan scan)
{
    scan.widening = false;
    return scan;
}

/// Shares a schema that `batch` outlives the user of.
inline std::shared_ptr<const Schema> borrowedSchema(const Batch &batch)
{
    return {std::shared_ptr<void>(), &batch.schema()};
}

} // namespace riffle

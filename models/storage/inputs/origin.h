#pragma once

#include "core/error.h"
#include "storage/input.h"

#include <functional>

namespace riffle {

/// Where bytes come from: all that an Input tells beside its content.
struct Origin
{
    QString displayName;
    QString fileName{};
    QByteArray fingerprint{};
    std::function<std::shared_ptr<Input>(Job &, const QString &)> sibling{};

    /// For an input made from that one by `treatment`.
    static Origin derivedFrom(const std::shared_ptr<Input> &input, const QByteArray &treatment);
};

class InputWithOrigin : public Input
{
public:
    explicit InputWithOrigin(Origin origin)
        : m_origin(std::move(origin))
    {
    }

    QString displayName() const override { return m_origin.displayName; }
    QString fileName() const override { return m_origin.fileName; }
    QByteArray fingerprint() const override { return m_origin.fingerprint; }
    std::shared_ptr<Input> sibling(Job &job, const QString &fileName) override
    {
        return m_origin.sibling ? m_origin.sibling(job, fileName) : nullptr;
    }

private:
    Origin m_origin;
};

Error damagedFile(const QString &name, const QString &detail);
Error truncatedFile(const QString &name);
Error wrongChecksum(const QString &name);

} // namespace riffle

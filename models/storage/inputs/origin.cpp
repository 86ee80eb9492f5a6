#include "storage/inputs/origin.h"

#include "core/wording.h"

namespace riffle {

Origin Origin::derivedFrom(const std::shared_ptr<Input> &input, const QByteArray &treatment)
{
    const QByteArray fingerprint = input->fingerprint();
    return {input->displayName(), input->fileName(),
            fingerprint.isEmpty() ? fingerprint : fingerprint + '/' + treatment,
            [input](Job &job, const QString &name) { return input->sibling(job, name); }};
}

Error damagedFile(const QString &name, const QString &detail)
{
    return {{.file = name},
            tr("The file is damaged: %1.").arg(detail),
            tr("Download or copy it again.")};
}

Error truncatedFile(const QString &name)
{
    return damagedFile(name, tr("it is cut short"));
}

Error wrongChecksum(const QString &name)
{
    return damagedFile(name, tr("its checksum does not match"));
}

} // namespace riffle

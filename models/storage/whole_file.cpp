#include "storage/whole_file.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/output_file.h"

#include <QFile>

namespace riffle {

QByteArray readWhole(const QString &path)
{
    QFile file(path);
    QByteArray content = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError)
        throw Error({.file = path}, tr("It cannot be read: %1.").arg(file.errorString()));
    return content;
}

void writeWhole(const QString &path, const QByteArray &content)
{
    OutputFile file(path, true);
    file.write({content.constData(), std::size_t(content.size())});
    file.commit();
}

} // namespace riffle

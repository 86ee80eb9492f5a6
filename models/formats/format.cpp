#include "formats/format.h"

#include "core/wording.h"
#include "storage/compression/codec.h"

#include <QFileInfo>

namespace riffle {

const Format &formatForOutput(const QString &path, const QString &name)
{
    const QString plain = withoutCompressionEnding(path);
    // A hyphen may stand for the dot, as in "train-images-idx3-ubyte".
    const QString dotted = QString(plain).replace(QLatin1String("-idx"), QLatin1String(".idx"));
    const QString ending = path == u"-" ? QStringLiteral("csv") : QFileInfo(dotted).suffix();
    QStringList choices;
    for (const Format &format : formats()) {
        if (!format.write)
            continue;
        choices << (name.isEmpty() ? u'.' + format.endings.value(0) : format.name);
        if (name.isEmpty() ? !format.endings.contains(ending, Qt::CaseInsensitive)
                           : format.name.compare(name, Qt::CaseInsensitive) != 0)
            continue;
        if (plain != path && !format.compressible) {
            throw Error::wrongCall(tr("%1 cannot be written compressed.").arg(format.title),
                                   tr("Name the output %1.").arg(plain));
        }
        return format;
    }
    choices.removeDuplicates();
    const QString list = choices.join(u", ");
    if (!name.isEmpty()) {
        throw Error::wrongCall(tr("Riffle writes no format called “%1”.").arg(name),
                               tr("Choose one of %1.").arg(list));
    }
    throw Error::wrongCall(tr("The name “%1” does not say which format to write.").arg(path),
                           tr("End it in one of %1.").arg(list));
}

} // namespace riffle

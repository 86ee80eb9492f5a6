#include "formats/module.h"

#include "core/error.h"
#include "core/wording.h"

#include <QCoreApplication>
#include <QLibrary>

namespace riffle {

const void *loadModule(const QString &name, const QString &remedy)
{
    QLibrary library(QStringLiteral("%1/../lib/riffle/%2.so")
                         .arg(QCoreApplication::applicationDirPath(), name.toLower()));
    if (const QFunctionPointer entry = library.resolve("riffleModule"))
        return reinterpret_cast<const void *(*)()>(entry)();
    throw Error({}, tr("Support for %1 is not available. %2.").arg(name, library.errorString()),
                remedy);
}

} // namespace riffle

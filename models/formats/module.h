#pragma once

#include <QString>

namespace riffle {

/// A module is a shared library in lib/riffle, beside the programs' folder, for a format whose
/// own library is slow to load or may be absent. It calls the program's functions, and offers its
/// own as one object: `extern "C" const void *riffleModule()`. It is never unloaded.
///
/// Throws an error with `remedy` when the module cannot be loaded.
const void *loadModule(const QString &name, const QString &remedy);

} // namespace riffle

#pragma once

#include "cli/program.h"
#include "support/python.h"

namespace riffle::test {

inline Outcome runWords(const Program &program, const QString &words)
{
    return program.run(words.split(u' '));
}

/// `export(path)` gives the names that a load.py defines.
inline QString python(const Program &program, const QString &script)
{
    return runPython(program.folder.path(), "import numpy as np, runpy\n"
                                            "def export(path): return runpy.run_path(path)\n"
                                                + script);
}

} // namespace riffle::test

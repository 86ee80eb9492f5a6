#pragma once

#include "workspace/workspace.h"

namespace riffle {

/// Opens what is more than a table in a workspace: recipes, the sample, work left by a crash.
class Opening : public QObject
{
    Q_OBJECT

public:
    explicit Opening(Workspace &workspace)
        : m_workspace(workspace)
    {
    }

    /// One tab: a recipe with its table, or all the paths as one table.
    void open(const QStringList &paths);
    /// Writes the sample to the cache first, unless it is there.
    void openSample();
    void recoverUnsaved();

signals:
    void failed(const riffle::Error &error);

private:
    Workspace &m_workspace;
};

} // namespace riffle

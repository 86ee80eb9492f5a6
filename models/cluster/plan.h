#pragma once

#include "recipe/recipe.h"

#include <QDir>

namespace riffle {

/// A file, or a table in an archive. Each becomes one piece of the table.
struct PlannedPart
{
    QString file;
    QString name;
    /// Of the file. Unlike a fingerprint, these read the same on every machine.
    qint64 bytes = 0;
    qint64 modified = 0;

    static PlannedPart of(const QString &file, const QString &name);
    bool operator==(const PlannedPart &) const = default;
};

enum class Goal : std::uint8_t { Result, Statistics };

/// What all processes of one run work from. It lives in the run's folder on the shared file system,
/// beside everything else that they hand to each other.
struct ClusterPlan
{
    QDir folder;
    Goal goal = Goal::Result;
    Recipe recipe{};
    ReadOptions partOptions{};
    std::vector<PlannedPart> parts{};

    /// Checks the recipe, finds its files, and makes a hidden folder inside `place`.
    static ClusterPlan make(Recipe recipe, Goal goal, const QString &place, Job &job);
    /// Refuses a plan that another build made, whose rows and summaries may be laid out otherwise.
    static ClusterPlan load(const QString &folder);

    std::size_t pieces() const { return parts.size(); }
    /// The path of something that one piece made in one round.
    QString pathOf(const char *kind, std::size_t round, std::size_t piece) const;
};

/// With the usual permissions, unlike a temporary folder: executors may run as another user.
void makeFolder(const QString &path);

} // namespace riffle

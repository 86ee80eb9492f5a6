#pragma once

#include "core/error.h"
#include "formats/values/type_evidence.h"

namespace riffle {

/// What was decided about one column.
struct TypeChoice
{
    Spelling spelling{};
    /// Further cells could change the choice or its note while fitting the spelling, so checking
    /// them against it proves nothing: the evidence of every row is needed.
    bool doubtful = false;
    std::optional<Note> note{}; ///< What only the user can settle.

    /// Whether further cells could overturn it.
    bool isOpen() const { return !isTextual(spelling.type) || spelling.vacant || doubtful; }
};

/// The user's marks for a missing cell in the column of that name.
std::vector<std::string> missingMarksFor(const QString &column, const ReadOptions &options);

Fix readAsNumbersFix(const QString &column);

/// The first few, each in quotes.
QString excerptsOf(std::span<const std::string> texts);
/// For a column that these cells keep from being numbers or dates.
QList<Fix> oddCellFixes(const QString &column, std::span<const std::string> texts);

/// The ways to say how numbers or dates of that type are spelled, unless the options say it.
QList<Fix> ambiguityFixes(Type type, const ReadOptions &options);

/// Decides each column's type from its evidence and the user's options. A column that fits two
/// decimal marks or date orders follows the columns that fit only one, or else stays text.
/// `pointsMayGroup` asks for a note on 1.234 too, which is otherwise a decimal without question.
std::vector<TypeChoice> chooseTypes(const QStringList &names,
                                    std::span<const TypeEvidence> evidence,
                                    const ReadOptions &options, bool pointsMayGroup = false);

} // namespace riffle

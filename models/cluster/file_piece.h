#pragma once

#include "cluster/piece.h"

namespace riffle {

/// What the files hold, once each has been read to its end.
struct FileSurvey
{
    Schema schema{}; ///< The one that they have as one table on one machine.
    std::vector<std::uint64_t> rows{};
    /// For each, whether its first guess about types is right, which spares every later task a
    /// pass.
    std::vector<std::uint8_t> guessHolds{};
    std::uint64_t rowsSetAside = 0;
    QList<Note> notes{};
};

/// The first round.
FileSurvey surveyFiles(Rounds &rounds, Job &job);

/// The piece that this task's file is. Without `withRows`, the file is left alone.
std::shared_ptr<Piece> filePiece(const FileSurvey &survey, bool withRows, Rounds &rounds, Job &job);

/// A note travels without its fixes.
inline void passParts(ValueBytes &pass, Note &note)
{
    pass(note.text);
}

} // namespace riffle

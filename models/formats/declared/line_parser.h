#pragma once

#include "formats/declared/guessed_source.h"

namespace riffle {

/// Something wrong with one line.
struct LineFault
{
    const char *at = nullptr; ///< Anywhere in the line.
    QString cause{};
    QString column{};
};

/// Turns lines into rows under one guess about the schema, for one worker. What parse() finds is
/// valid until its next call, and may point into the text.
class LineParser
{
public:
    virtual ~LineParser() = default;

    /// The text is whole lines that end in '\n', with a TextBlock's margins. Blank lines are no
    /// rows. Where it finds faults it need not find them all, and nothing else counts.
    virtual void parse(std::string_view text) = 0;
    virtual const Column &values(std::size_t column) const = 0;
    /// Fills `out` as Batch::texts() does. False where the column has no spelling of its own.
    virtual bool spell(std::size_t /*column*/, Column & /*out*/) const { return false; }

    /// Raises the evidence by a quick look at such a text, as GuessedSource::skim() says.
    virtual void skim(std::string_view /*text*/) { }
    virtual bool canSkim() const { return false; }

    // The caller empties the first three, and starts the evidence as the guess's.
    std::vector<std::string_view> rows; ///< Each row's line, without its end.
    std::vector<LineFault> faults;
    /// The first line that could be read although it breaks the format. Its cause has a "%1" for
    /// the line's number.
    std::optional<LineFault> slip;
    Evidence evidence;
};

/// Calls `take` with each line of such a text, without its end.
template<typename Take>
void forEachLine(std::string_view text, Take take)
{
    while (!text.empty()) {
        const std::size_t end = text.find('\n');
        take(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
}

} // namespace riffle

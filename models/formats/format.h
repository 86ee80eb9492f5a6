#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace riffle {

/// How to write a table. Whatever is left unset follows from the format and the source.
struct WriteOptions
{
    std::optional<char> delimiter{};
    std::optional<bool> header{};
    /// Text output looks like its source where it can: same separator, line ends and header.
    bool keepLayout = false;
    bool overwrite = false;
    QString codec{};    ///< For the blocks of an Avro container.
    bool samoa = false; ///< Avro holds only what Apache SAMOA reads.
    QString label{};    ///< The column to predict, for a format that gives it a place.
};

/// What a writer did.
struct Written
{
    std::uint64_t rows = 0;
    QList<Note> notes{};
};

/// One entry of the registry. A format leaves empty what it cannot do.
struct Format
{
    QString name;              ///< "csv", as in --to
    QString title;             ///< "Comma-separated values"
    QStringList endings;       ///< Without the dot; the first is the one to write.
    bool compressible = false; ///< Output may end in .gz or .zst.
    bool followable = true;    ///< Its rows can be read while it grows.

    /// Whether a file that starts with `head` is in this format. Content counts before the name.
    std::function<bool(std::string_view head, const QString &fileName)> recognises{};
    /// For a format that holds several tables: the values that ReadOptions::member may take.
    std::function<QStringList(const std::shared_ptr<Input> &, Job &)> members{};
    /// Reads no more than it needs for a first schema.
    std::function<std::shared_ptr<Source>(std::shared_ptr<Input>, const ReadOptions &, Job &)>
        open{};
    /// Writes all of the source, or leaves nothing. It lets GuessRevised through.
    std::function<Written(Source &, const QString &path, const WriteOptions &, Job &)> write{};
};

/// Every format, in the order in which they are asked to recognise a file.
const std::vector<Format> &formats();

/// The format of that name or, without one, the one that the path's ending stands for; CSV for
/// standard output. A format that cannot be written is a wrong call.
const Format &formatForOutput(const QString &path, const QString &name = {});

} // namespace riffle

#pragma once

#include <QByteArray>
#include <QDir>

#include <functional>
#include <vector>

namespace riffle::fuzz {

/// One parser, or a few that are closely related.
struct Target
{
    QString name;
    /// Uses the bytes as a user's file, with an empty folder for whatever it writes. Bad input must
    /// end in an Error. Any other exception is a finding, like a crash.
    std::function<void(const QByteArray &bytes, const QDir &scratch)> take;
};

const std::vector<Target> &targets();

/// Whether the target accepted the bytes.
bool accepts(const Target &target, const QByteArray &bytes);

} // namespace riffle::fuzz

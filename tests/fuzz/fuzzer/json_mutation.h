#pragma once

#include <QByteArray>

/// libFuzzer's own mutation, which returns the new size.
extern "C" std::size_t LLVMFuzzerMutate(char *data, std::size_t size, std::size_t room);

namespace riffle::fuzz {

/// A JSON object with one value changed, added or removed; empty if the text is none.
QByteArray withJsonMutated(const QByteArray &text, unsigned seed);

} // namespace riffle::fuzz

#pragma once

#include "core/error.h"
#include "formats/json/key_tree.h"
#include "formats/values/spelling.h"

#include <memory>

namespace riffle::json {

/// The columns that a tree of keys gives. A plan never changes; a better one replaces it.
struct KeyPlan
{
    /// With `settled`, the tree holds the evidence of every row.
    KeyPlan(KeyTree keys, const ReadOptions &options, bool settled);

    KeyTree keys;
    bool settled;
    std::vector<KeyTree::Id> columns;
    std::vector<Spelling> spellings;
    std::shared_ptr<const Schema> schema;
    /// No option changes a name, a type or a value, so a record says all about its row.
    bool verbatim;
    /// Checking rows against it would prove nothing: only the evidence of every row will do.
    bool doubtful = false;
    QList<Note> notes;
};

} // namespace riffle::json

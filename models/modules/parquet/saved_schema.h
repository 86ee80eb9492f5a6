#pragma once

#include "core/schema.h"

#include <string>

namespace riffle::pq {

/// The key under which a file's metadata holds what Parquet's own types cannot say: shapes, the
/// order of a category's labels, and the roles of columns.
constexpr const char *savedSchemaKey = "riffle";

std::string savedForm(const Schema &schema);
/// Completes the schema with whatever in `saved` still fits it.
void restore(const std::string &saved, Schema &schema);

} // namespace riffle::pq

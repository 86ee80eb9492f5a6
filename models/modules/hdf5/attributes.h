#pragma once

#include "modules/hdf5/library.h"

namespace riffle::hdf5 {

/// The attributes by which Riffle describes a dataset, beside those of PyTables.
constexpr const char *columnsAttribute = "columns";
constexpr const char *cellShapeAttribute = "cell_shape";
constexpr const char *classesAttribute = "classes";

void setText(const Session &session, hid_t object, const char *name, const QString &text);
void setTexts(const Session &session, hid_t object, const char *name, const QStringList &texts);
void setNumber(const Session &session, hid_t object, const char *name, std::int32_t number);
void setNumbers(const Session &session, hid_t object, const char *name,
                const std::vector<std::size_t> &numbers);

/// Both are empty when the attribute is absent or of another kind.
QStringList textsOf(const Session &session, hid_t object, const char *name);
std::vector<std::size_t> numbersOf(const Session &session, hid_t object, const char *name);

} // namespace riffle::hdf5

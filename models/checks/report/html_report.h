#pragma once

#include "checks/check.h"

namespace riffle {

/// What a report says about where its table came from. Empty parts are left out.
struct Provenance
{
    QJsonObject recipe{};
    QString citation{};
};

/// One page with the findings, statistics and charts, which loads and runs nothing.
QByteArray reportAsHtml(const CheckReport &report, const Provenance &provenance);

} // namespace riffle

#pragma once

#include "core/resources.h"

namespace riffle::test {

/// Sets the memory budget for as long as it lives.
class Budget
{
public:
    explicit Budget(std::size_t memory) { setResources({.memory = memory}); }
    Budget(const Budget &) = delete;
    ~Budget() { setResources({}); }
};

} // namespace riffle::test

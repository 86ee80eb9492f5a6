#pragma once

#include <QCoreApplication>
#include <QObject>
#include <QTest>

#include <functional>
#include <memory>

namespace riffle::test {

bool addToSuite(std::function<std::unique_ptr<QObject>()> make);

/// Makes the application object. A program of widget tests replaces it before main() runs.
using MakeApplication = std::unique_ptr<QCoreApplication> (*)(int &argc, char **argv);
bool setApplicationMaker(MakeApplication make);

} // namespace riffle::test

/// Adds a test class to its folder's program, which runs every class or, given a class's name as
/// its first argument, that one. The XDG folders point to an empty place meanwhile.
#define RIFFLE_TEST(Class)                                                                         \
    [[maybe_unused]] static const bool added##Class =                                              \
        riffle::test::addToSuite([] { return std::make_unique<Class>(); });

#pragma once

#include <QMap>
#include <QStringList>

#include <array>

namespace riffle::test {

/// Contents by relative path. A folder's path ends in a slash.
using Tree = QMap<QString, QByteArray>;

/// One call of riffle-cli, for faults to happen to.
struct Task
{
    QString name;
    /// IN and OUT stand for the two names below. Without IN, the input comes through a pipe.
    QStringList arguments;
    QString input;
    QString output;
    /// Two contents for the input, which give different outputs.
    std::array<QByteArray, 2> editions;
    Tree otherInputs{};
    /// Its faults happen in the folder for temporary data, and not beside the output.
    bool spills = false;
    /// It only keeps a copy there, which it can do without.
    bool spillIsOptional = false;
};

/// Every format and training preset of the registries, and each other command that writes.
QList<Task> writingTasks();
/// Every step of the registry, with too little memory. Not all of them need the disk even then.
QList<Task> stepTasks();
/// Whatever else puts data in the folder for temporary data.
QList<Task> spoolingTasks();
/// Every format of the registry as an input, and compressed files and archives.
QList<Task> readingTasks();

} // namespace riffle::test

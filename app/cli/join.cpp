#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "cli/frame/writing.h"
#include "core/wording.h"

#include <QJsonArray>

namespace riffle::cli {

namespace {

QJsonObject sideToJson(const JoinSide &side)
{
    return {{"name", side.name},
            {"rows", qint64(side.rows)},
            {"matched", qint64(side.matched)},
            {"unmatched", qint64(side.unmatched())}};
}

class Join final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.words("FILE", m_files, 2,
                        tr("Two or more tables; rows keep the first one's order"));
        arguments.option("--on", "KEY[,KEY]", m_keys,
                         tr("The key columns; id=user gives a key's name in each file"));
        arguments.option("--how", "KIND", m_how, tr("inner (the default), left or full"));
        arguments.flag("--by-position", m_byPosition, tr("Pair the files row by row, with no key"));
        m_reading.declareOptions(arguments);
        m_writing.declare(arguments);
        m_writing.declareRecipe(arguments);
    }

    void run(Job &job) override
    {
        if (m_byPosition ? !m_keys.isEmpty() || !m_how.isEmpty() : m_keys.isEmpty())
            throw Error::wrongCall(tr("Say how rows are to be matched."),
                                   tr("Give either --on KEY, with any --how, or --by-position."));
        Recipe recipe{.source = m_reading.specFor(m_files.first()), .output = m_writing.output()};
        for (qsizetype file = 1; file < m_files.size(); ++file)
            recipe.steps << stepFor(file);
        report(m_writing.run(recipe, job));
    }

private:
    /// A file past the last name of a key uses that name.
    QJsonArray keyNamesIn(qsizetype file) const
    {
        QJsonArray names;
        for (const QString &key : m_keys.split(u',')) {
            const QStringList perFile = key.split(u'=');
            names << perFile.value(file, perFile.last());
        }
        return names;
    }

    Step stepFor(qsizetype file) const
    {
        QJsonObject settings{{"file", fileSetting(m_reading.specFor(m_files[file]))}};
        if (m_byPosition)
            return {"pair", settings};
        settings[u"on"] = keyNamesIn(0);
        if (keyNamesIn(file) != keyNamesIn(0))
            settings[u"otherOn"] = keyNamesIn(file);
        if (!m_how.isEmpty())
            settings[u"how"] = m_how;
        return {"join", settings};
    }

    void report(RunReport run) const
    {
        QJsonArray joins;
        QStringList lines;
        for (const JoinReport &join : run.joins) {
            joins << QJsonObject{
                {"left", sideToJson(join.left)}, {"right", sideToJson(join.right)},
                {"rows", qint64(join.rows)},     {"near_misses", qint64(join.nearMisses)},
                {"lockstep", join.inLockstep},   {"spilled_bytes", qint64(join.spilledBytes)}};
            if (run.notes.removeIf([&](const Note &note) { return note.text == join.text(); }) > 0)
                lines << printable(join.text());
        }
        Writing::report(run, m_writing.output(), json, {{"joins", joins}}, lines);
    }

    QStringList m_files;
    QString m_keys;
    QString m_how;
    bool m_byPosition = false;
    Reading m_reading;
    Writing m_writing;
};

} // namespace

std::unique_ptr<Command> joinCommand()
{
    return std::make_unique<Join>();
}

} // namespace riffle::cli

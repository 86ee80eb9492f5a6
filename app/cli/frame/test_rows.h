#pragma once

#include "cli/frame/arguments.h"
#include "core/wording.h"
#include "formats/opening/partners.h"

namespace riffle::cli {

/// The part of a command that names a table's test rows.
class TestRows
{
public:
    void declare(Arguments &arguments, const QString &help)
    {
        arguments.option("--test", "SOURCE", m_path, help);
        arguments.option("--test-member", "NAME", m_member,
                         tr("Their member in an archive: SOURCE, unless --test names another"));
        arguments.option("--test-label-file", "FILE", m_labelFile,
                         tr("Their labels, for an array (named like the training labels)"));
    }

    /// The training rows with what their names imply: X takes y as its labels unless a label was
    /// chosen, and an .npz of training and test arrays needs no member.
    SourceSpec completed(const SourceSpec &given, bool labelChosen, Job &job)
    {
        const SourceSpec spec = withTrainingMember(given, job);
        m_bundled = spec != given;
        return labelChosen && !m_bundled ? spec : withTargets(spec, job);
    }

    bool areNamed() const { return !m_path.isEmpty() || !m_member.isEmpty(); }

    /// Those that were named, or else those of such an .npz.
    std::optional<SourceSpec> specFor(const SourceSpec &training, Job &job) const
    {
        std::optional<SourceSpec> test;
        if (areNamed())
            test = testSpecFor(training, m_path.isEmpty() ? training.paths : QStringList{m_path},
                               m_member, job);
        else if (m_bundled)
            test = testPartner(training, job);
        if (m_labelFile.isEmpty())
            return test;
        if (!test)
            throw Error::wrongCall(tr("--test-label-file needs test rows."),
                                   tr("Name them with --test or --test-member."));
        test->options.labelFile = m_labelFile;
        return test;
    }

private:
    QString m_path;
    QString m_member;
    QString m_labelFile;
    bool m_bundled = false;
};

} // namespace riffle::cli

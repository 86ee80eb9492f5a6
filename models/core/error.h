#pragma once

#include <QJsonObject>
#include <QList>
#include <QString>

#include <cstdint>
#include <exception>
#include <string>

namespace riffle {

/// Where something was found. Lines and rows count from 1; what is left out is unknown.
struct Place
{
    QString file{};
    std::uint64_t line = 0;
    std::uint64_t row = 0;
    QString column{};

    QString toString() const;
};

/// A way to settle a note or an error: a button in the window, a hint on the command line.
struct Fix
{
    QString label;       ///< "Read dates day first"
    QJsonObject options; ///< The change to the read options, see ReadOptions::with().
};

/// Something the user should know that does not stop the job.
struct Note
{
    QString text;
    QList<Fix> fixes{};
};

/// The one exception for anything that stops a job. It is caught at the job's edge.
class Error : public std::exception
{
public:
    Error(Place place, QString cause, QString remedy = {}, QList<Fix> fixes = {});

    /// The request is at fault, not the data or the system.
    static Error wrongCall(QString cause, QString remedy = {});
    /// A failed system call, with a remedy that suits `code` (an errno value).
    static Error fromSystem(const QString &file, const QString &action, int code);

    const Place &place() const { return m_place; }
    const QString &cause() const { return m_cause; }
    const QString &remedy() const { return m_remedy; }
    const QList<Fix> &fixes() const { return m_fixes; }
    bool isWrongCall() const { return m_wrongCall; }

    /// Place, cause and remedy as one paragraph of plain text.
    QString message() const;
    const char *what() const noexcept override { return m_what.c_str(); }

private:
    Place m_place;
    QString m_cause;
    QString m_remedy;
    QList<Fix> m_fixes;
    bool m_wrongCall = false;
    std::string m_what;
};

/// Unwinds a job that the user cancelled. It is not an error and has nothing to report.
struct Cancelled
{
};

} // namespace riffle

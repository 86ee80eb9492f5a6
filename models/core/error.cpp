#include "core/error.h"

#include "core/wording.h"

#include <QRegularExpression>
#include <QStringList>

#include <cerrno>
#include <utility>

namespace riffle {

namespace {

/// Users know a file by where it is going, not by the hidden folder in which Staging makes it.
Place outsideStaging(Place place)
{
    if (!place.file.contains(u".riffle-"))
        return place;
    place.file.remove(QRegularExpression(R"((?<![^/])\.riffle-[0-9a-f]+/new(/|$))"));
    return place;
}

} // namespace

QString Place::toString() const
{
    QStringList parts;
    if (!file.isEmpty())
        parts << file;
    if (line != 0)
        parts << tr("line %1").arg(line);
    if (row != 0)
        parts << tr("row %1").arg(row);
    if (!column.isEmpty())
        parts << tr("column “%1”").arg(column);
    return parts.join(u", ");
}

Error::Error(Place place, QString cause, QString remedy, QList<Fix> fixes)
    : m_place(outsideStaging(std::move(place)))
    , m_cause(std::move(cause))
    , m_remedy(std::move(remedy))
    , m_fixes(std::move(fixes))
    , m_what(message().toStdString())
{
}

Error Error::wrongCall(QString cause, QString remedy)
{
    Error error({}, std::move(cause), std::move(remedy));
    error.m_wrongCall = true;
    return error;
}

Error Error::fromSystem(const QString &file, const QString &action, int code)
{
    QString remedy;
    if (code == ENOSPC || code == EDQUOT || code == EFBIG)
        remedy = tr("Free some space, or choose a folder on another disk.");
    else if (code == EACCES || code == EPERM || code == EROFS)
        remedy = tr("Check its permissions, or choose another place.");
    else if (code == ENOENT || code == ENOTDIR)
        remedy = tr("Check the name and the folder.");
    else if (code == EMFILE || code == ENFILE)
        remedy = tr("Close other programs, or raise the limit on open files.");
    else if (code == EPIPE)
        remedy = tr("Find out why the program that was reading it has stopped.");
    return {{.file = file}, QStringLiteral("%1: %2.").arg(action, qt_error_string(code)), remedy};
}

QString Error::message() const
{
    const QString where = m_place.toString();
    QString text = where.isEmpty() ? m_cause : where + ": " + m_cause;
    if (!m_remedy.isEmpty())
        text += u' ' + m_remedy;
    return text;
}

} // namespace riffle

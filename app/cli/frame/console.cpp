#include "cli/frame/console.h"

#include "commands/reading_flags.h"
#include "core/wording.h"
#include "storage/system/process.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cerrno>
#include <cstdio>
#include <mutex>

namespace riffle::cli {

namespace {

// Apart, so that a reader who is slow to take the results does not hold up the progress bar.
std::mutex statusMutex;
bool statusShown = false;

void writeToStandardError(const QString &text, bool isStatus)
{
    const std::scoped_lock lock(statusMutex);
    const QByteArray bytes = (statusShown ? "\r\033[K" : "") + text.toUtf8();
    statusShown = isStatus && !text.isEmpty();
    std::fwrite(bytes.constData(), 1, std::size_t(bytes.size()), stderr);
}

void tellFixes(const QList<Fix> &fixes)
{
    for (const Fix &fix : fixes)
        tell("  " + printable(fix.label + ": " + flagsFor(fix.options)));
}

} // namespace

void print(std::string_view utf8)
{
    static const bool sharesTerminal = isTerminal(StandardStream::Output);
    if (sharesTerminal)
        showStatus({});
    if (std::fwrite(utf8.data(), 1, utf8.size(), stdout) != utf8.size() || std::fflush(stdout) != 0)
        throw Error::fromSystem(tr("Standard output"), tr("Could not write"), errno);
}

void printLine(const QString &line)
{
    print(line.toStdString() + '\n');
}

void printJson(const QJsonValue &json)
{
    const QJsonDocument document =
        json.isArray() ? QJsonDocument(json.toArray()) : QJsonDocument(json.toObject());
    print(document.toJson().toStdString());
}

void printTable(const QList<QStringList> &rows, const QList<bool> &alignRight)
{
    QList<QStringList> shown = rows;
    QList<qsizetype> widths;
    for (QStringList &row : shown) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype i = 0; i < row.size(); ++i) {
            row[i] = printable(row[i]);
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    QString text;
    for (QStringList &row : shown) {
        for (qsizetype i = 0; i < row.size(); ++i) {
            row[i] = alignRight.value(i) ? row[i].rightJustified(widths[i])
                                         : row[i].leftJustified(widths[i]);
        }
        text += row.join(u"  ");
        while (text.endsWith(u' '))
            text.chop(1);
        text += u'\n';
    }
    print(text.toStdString());
}

QString printable(const QString &text)
{
    QString shown;
    shown.reserve(text.size());
    for (const QChar character : text) {
        if (const qsizetype named = QStringView(u"\n\r\t").indexOf(character); named >= 0)
            shown.append(u'\\').append(u"nrt"[named]);
        else if (character.category() == QChar::Other_Control)
            shown += QStringLiteral("\\x%1").arg(int(character.unicode()), 2, 16, QChar(u'0'));
        else
            shown += character;
    }
    return shown;
}

void tell(const QString &line)
{
    writeToStandardError(line + u'\n', false);
}

void tell(const QList<Note> &notes)
{
    for (const Note &note : notes) {
        tell(tr("Note: %1").arg(printable(note.text)));
        tellFixes(note.fixes);
    }
}

void tell(const Error &error)
{
    tell("riffle-cli: " + printable(error.message()));
    tellFixes(error.fixes());
}

void showStatus(const QString &line)
{
    // A line that wraps could not be taken back.
    const std::optional<int> width = terminalWidth(StandardStream::Error);
    writeToStandardError(width ? line.left(*width - 1) : line, true);
}

} // namespace riffle::cli

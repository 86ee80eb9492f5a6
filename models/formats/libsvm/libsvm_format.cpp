#include "formats/libsvm/libsvm_format.h"

#include "core/wording.h"
#include "formats/declared/column_options.h"
#include "formats/declared/line_source.h"
#include "formats/libsvm/libsvm_parser.h"
#include "formats/libsvm/libsvm_writer.h"
#include "storage/decoded_input.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace riffle {

namespace {

QStringList libsvmEndings()
{
    return {QStringLiteral("svm"), QStringLiteral("libsvm"), QStringLiteral("svmlight")};
}

class LibsvmSource final : public LineSource
{
public:
    LibsvmSource(const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job)
        : LineSource(input, options, HeaderLines(*input, job).layoutOfRest(1))
    {
        guessFromFirstRows(job, libsvm::ClueCount);
    }

    QString format() const override { return QStringLiteral("libsvm"); }

private:
    Schema schemaFor(const Evidence &evidence) const override
    {
        return libsvm::schemaFor(evidence);
    }

    std::unique_ptr<LineParser> makeParser(const Guess &guess) const override
    {
        return std::make_unique<libsvm::RowParser>(guess.schema);
    }
};

/// "7 12:30" could be a number and a time of day, so without the name it takes more than that.
bool looksLikeLibsvm(std::string_view head, const QString &fileName)
{
    const bool named = libsvmEndings().contains(QFileInfo(fileName).suffix(), Qt::CaseInsensitive);
    if (named ? head.empty() : head.find(':') == std::string_view::npos)
        return false;
    static const QRegularExpression row(QStringLiteral(
        R"(^(?:[-+.,\deE]++(?!:))?+(?:\s++qid:\d++)?+((?:\s*+\d++:[-+.\w]++(?=\s|$))*+)$)"));
    static const QRegularExpression timesOfDay(QStringLiteral(R"(^(?:\s*[012]?\d:[0-5]\d){1,2}$)"));
    constexpr std::size_t wholeFileBelow = 4 * KiB;
    QString text = QString::fromStdString(headAsUtf8(head)).replace(u'\r', u'\n');
    if (head.size() >= wholeFileBelow)
        text.truncate(std::max({text.lastIndexOf(u' '), text.lastIndexOf(u'\n'), qsizetype(0)}));

    qsizetype odd = 0;
    qsizetype telling = 0;
    for (const QString &line : text.split(u'\n')) {
        const QRegularExpressionMatch match = row.match(line.section(u'#', 0, 0).trimmed());
        const QString features = match.captured(1);
        if (!match.hasMatch() || (features.isEmpty() && match.captured().contains(u',')))
            ++odd;
        else if (!features.isEmpty() && (named || !timesOfDay.match(features).hasMatch()))
            ++telling;
        if (odd > 0 && telling == 0 && !named)
            return false;
    }
    return named ? telling > 0 || odd == 0 : telling > odd;
}

} // namespace

Format libsvmFormat()
{
    return {.name = QStringLiteral("libsvm"),
            .title = tr("LIBSVM"),
            .endings = libsvmEndings(),
            .compressible = true,
            .recognises = looksLikeLibsvm,
            .open =
                [](const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job) {
                    return withColumnOptions(
                        std::make_shared<LibsvmSource>(asUtf8(input, options.encoding, job),
                                                       options, job),
                        options);
                },
            .write = libsvm::write};
}

} // namespace riffle

#include "steps/join/join.h"

#include "core/wording.h"
#include "steps/join/joined_source.h"

#include <QFileInfo>
#include <QJsonArray>

namespace riffle {

namespace {

std::vector<std::size_t> keyColumnsOf(const Source &table, const QStringList &names)
{
    const auto schema = table.schema();
    std::vector<std::size_t> columns;
    for (const QString &name : names) {
        try {
            columns.push_back(schema->indexOf(name));
        } catch (const Error &absent) {
            throw Error::wrongCall(table.name() + ": " + absent.cause(), absent.remedy());
        }
        if ((*schema)[columns.back()].type == Type::Tensor)
            throw Error::wrongCall(tr("“%1” is a tensor, which cannot be a key.").arg(name),
                                   tr("Choose another column, or pair the files by position."));
    }
    return columns;
}

std::shared_ptr<Source> applyJoin(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &context)
{
    const QStringList leftNames = settings.texts("on");
    const QStringList given = settings.texts("otherOn");
    const QStringList rightNames = given.isEmpty() ? leftNames : given;
    if (leftNames.isEmpty() || leftNames.size() != rightNames.size())
        throw Error::wrongCall(tr("A join needs one or more key columns, as many on each side."),
                               tr("Name them in the same order."));
    const JoinKind kind = settings.is("how", "inner")  ? JoinKind::Inner
                          : settings.is("how", "left") ? JoinKind::Left
                                                       : JoinKind::Full;
    const std::shared_ptr<Source> other = context.open(settings.value("file").toObject());
    const auto plan = [=] {
        const auto leftKeys = keyColumnsOf(*input, leftNames);
        return JoinPlan(input, other, leftKeys, keyColumnsOf(*other, rightNames), kind);
    };
    return std::make_shared<JoinedSource>(std::move(input), plan, context);
}

std::shared_ptr<Source> applyPair(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &context)
{
    const std::shared_ptr<Source> other = context.open(settings.value("file").toObject());
    const auto plan = [=] { return JoinPlan(input, other, {}, {}, JoinKind::Inner); };
    return std::make_shared<JoinedSource>(std::move(input), plan, context);
}

QString otherFileName(const Settings &settings)
{
    const QJsonValue file = settings.value("file");
    const QString member = file[u"options"][u"member"].toString();
    return QFileInfo(member.isEmpty() ? file[u"paths"][0].toString() : member).fileName();
}

QString describeJoin(const Settings &settings)
{
    return tr("Join %1 on %2 (%3)")
        .arg(otherFileName(settings), settings.listed("on"), settings.text("how"));
}

QString describePair(const Settings &settings)
{
    return tr("Pair with %1").arg(otherFileName(settings));
}

} // namespace

QString JoinReport::text() const
{
    return tr("Of %1 in %2, %3 matched and %4 did not. Of %5 in %6, %7 matched and %8 did not.")
        .arg(counted(left.rows, tr("row"), tr("rows")), left.name, grouped(left.matched),
             grouped(left.unmatched()), grouped(right.rows), right.name, grouped(right.matched),
             grouped(right.unmatched()));
}

std::optional<JoinReport> joinReportOf(const Source &source)
{
    const auto *join = dynamic_cast<const JoinedSource *>(&source);
    return join ? join->report() : std::nullopt;
}

StepKind joinStep()
{
    return {.name = "join",
            .title = tr("Join a file"),
            .group = tr("Columns"),
            .help = tr("Adds the columns of another file to the rows with the same key. Rows keep "
                       "their order, and a key that repeats gives a row for each match."),
            .settings = {{.name = "file", .label = tr("File"), .kind = Setting::Kind::File},
                         {.name = "on",
                          .label = tr("Keys"),
                          .kind = Setting::Kind::Columns,
                          .types = keyTypes()},
                         {.name = "otherOn",
                          .label = tr("Keys in that file"),
                          .kind = Setting::Kind::Texts,
                          .preset = QJsonArray(),
                          .hint = tr("The same names")},
                         {.name = "how",
                          .label = tr("Keep"),
                          .kind = Setting::Kind::Choice,
                          .preset = "inner",
                          .choices = {{"inner", tr("Rows that match (inner)")},
                                      {"left", tr("All rows of this table (left)")},
                                      {"full", tr("All rows of both (full)")}}}},
            .apply = applyJoin,
            .describe = describeJoin};
}

StepKind pairStep()
{
    return {.name = "pair",
            .title = tr("Pair with a file"),
            .group = tr("Columns"),
            .help = tr("Adds the columns of another file row by row, as for labels that are kept "
                       "apart from their features. Both must have the same number of rows."),
            .settings = {{.name = "file", .label = tr("File"), .kind = Setting::Kind::File}},
            .apply = applyPair,
            .describe = describePair};
}

} // namespace riffle

#include "library/uci_api.h"

#include "core/wording.h"
#include "library/download/http_reply.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace riffle {

namespace {

const QLatin1String uciHost("https://archive.ics.uci.edu");

QUrl atChosenHost(const QUrl &url)
{
    QString host = qEnvironmentVariable("RIFFLE_UCI_URL");
    if (host.isEmpty())
        return url;
    if (host.endsWith(u'/'))
        host.chop(1);
    return QUrl(host + url.toString(QUrl::RemoveScheme | QUrl::RemoveAuthority));
}

QJsonValue askOnce(const QUrl &url, const Patience &patience, Job &job)
{
    constexpr qsizetype longestAnswer = 16 << 20;
    const auto reply = HttpReply::get(url, {}, patience.stall, job);
    reply->requireSuccess();
    QByteArray body;
    for (std::string_view bytes; !(bytes = reply->next()).empty() && body.size() < longestAnswer;)
        body.append(bytes.data(), qsizetype(bytes.size()));

    const QJsonObject answer = QJsonDocument::fromJson(body).object();
    const int status = answer[u"status"].toInt();
    if (status == 0) {
        throw TransferError(url, tr("The answer is not one of UCI's catalogue."),
                            tr("The site may be down, or this network may want a login."));
    }
    if (status != 200)
        throw TransferError::forStatus(url, status, answer[u"message"].toString());
    return answer[u"data"];
}

QJsonValue ask(const QString &request, const Patience &patience, Job &job)
{
    job.beginStage(tr("Asking UCI"));
    QJsonValue data;
    tryMirrors({atChosenHost(QUrl(uciHost + request))}, patience, job,
               [&](const QUrl &url) { data = askOnce(url, patience, job); });
    return data;
}

QStringList textsIn(const QJsonValue &array)
{
    QStringList texts;
    for (const QJsonValue item : array.toArray())
        texts.append(item.toString().trimmed());
    texts.removeAll(QString());
    return texts;
}

QList<Variable> variablesIn(const QJsonValue &array)
{
    QList<Variable> variables;
    for (const QJsonValue item : array.toArray()) {
        variables.append({.name = item[u"name"].toString(),
                          .role = item[u"role"].toString(),
                          .type = item[u"type"].toString(),
                          .description = item[u"description"].toString().simplified()});
    }
    return variables;
}

/// UCI's standard table where it has made one, else the zip of the original files. A record names
/// no zip, but its address follows from that of the dataset's page.
void addFiles(CatalogueEntry &entry, const QJsonValue &record)
{
    const QString folder = QStringLiteral("%1/static/public/%2/").arg(uciHost).arg(entry.uciId);
    const QString name = safeFileName(entry.key);
    if (!record[u"data_url"].toString().isEmpty()) {
        entry.files = {{.name = name + ".csv", .urls = {QUrl(folder + "data.csv")}}};
        entry.tables = {{.file = name + ".csv"}};
        entry.leaks = textsIn(record[u"target_col"]);
        entry.options = {.delimiter = ',', .header = true};
        entry.options.label = entry.leaks.isEmpty() ? QString() : entry.leaks.takeFirst();
        if (const QString mark = record[u"missing_values_symbol"].toString(); !mark.isEmpty())
            entry.options.missing = {mark};
    } else if (record[u"external_url"].toString().isEmpty()) {
        const QString slug = entry.page.fileName(QUrl::FullyEncoded);
        entry.files = {{.name = name + ".zip", .urls = {QUrl(folder + slug + ".zip")}}};
    }
}

} // namespace

QList<CatalogueEntry> searchOnline(const QString &text, const Patience &patience, Job &job)
{
    // The whole list is small, and UCI's own search knows neither ids nor words out of order.
    QList<CatalogueEntry> entries;
    for (const QJsonValue item : ask("/api/datasets/list", patience, job).toArray()) {
        const int id = item[u"id"].toInt();
        if (const CatalogueEntry *known = builtInEntry(uciKey(id)))
            entries.append(*known);
        else if (id > 0)
            entries.append(
                {.key = uciKey(id), .uciId = id, .name = item[u"name"].toString().trimmed()});
    }
    return matching(entries, text);
}

CatalogueEntry describeOnline(int uciId, const Patience &patience, Job &job)
{
    const QJsonValue record = ask(QStringLiteral("/api/dataset?id=%1").arg(uciId), patience, job);
    if (record[u"uci_id"].toInt() != uciId)
        throw Error({}, tr("UCI sent no record of dataset %1.").arg(uciId));

    const auto count = [&](QStringView key) {
        return std::uint64_t(std::max<qint64>(0, record[key].toInteger()));
    };
    CatalogueEntry entry{.key = uciKey(uciId),
                         .uciId = uciId,
                         .name = record[u"name"].toString().trimmed(),
                         .abstract = record[u"abstract"].toString().trimmed(),
                         .tasks = textsIn(record[u"tasks"]),
                         .creators = textsIn(record[u"creators"]),
                         .year = record[u"year_of_dataset_creation"].toInt(),
                         .doi = record[u"dataset_doi"].toString().trimmed(),
                         .citationRequest =
                             record[u"additional_info"][u"citation"].toString().trimmed(),
                         .page = QUrl(uciHost),
                         .rows = count(u"num_instances"),
                         .features = count(u"num_features"),
                         .variables = variablesIn(record[u"variables"])};
    entry.page.setPath(QUrl(record[u"repository_url"].toString()).path());
    addFiles(entry, record);
    return withBuiltInFiles(entry);
}

QList<QUrl> mirrorsOf(const RemoteFile &file)
{
    if (qEnvironmentVariableIsEmpty("RIFFLE_UCI_URL"))
        return file.urls;
    return {atChosenHost(file.urls.value(0))};
}

} // namespace riffle

#pragma once

#include "formats/read_options.h"

#include <QJsonObject>
#include <QList>
#include <QUrl>

namespace riffle {

/// A file to download.
struct RemoteFile
{
    QString name{};         ///< In the library. Never taken from a server.
    QList<QUrl> urls{};     ///< Mirrors, best first.
    std::uint64_t size = 0; ///< 0 when unknown.
    QString sha256{};       ///< In hex; like `md5`, empty when unknown.
    QString md5{};
};

/// One table of a dataset.
struct CatalogueTable
{
    QString title{};  ///< "hour"; empty for a dataset's only table.
    QString file{};   ///< The name of one of the dataset's files.
    QString member{}; ///< The last part of its path, when that file is an archive.
    std::uint64_t rows = 0;
    QString test{};         ///< The title of the table that holds its test rows.
    bool secondary = false; ///< Opened only when asked for by name, as test rows are.
};

/// A column, as its publisher describes it.
struct Variable
{
    QString name{};
    QString role{};
    QString type{};
    QString description{};
};

/// A dataset that can be downloaded. Whatever is empty or 0 is unknown.
struct CatalogueEntry
{
    QString key{}; ///< "uci-275", "mnist": also the name of its folder in the library.
    int uciId = 0;
    QString name{};
    QString abstract{};
    QStringList tasks{};
    QStringList creators{};
    int year = 0;
    QString doi{};
    QString licence{};
    QString citationRequest{}; ///< What the creators ask users to cite besides.
    QUrl page{};
    std::uint64_t rows = 0;
    std::uint64_t features = 0;
    QList<Variable> variables{};

    QList<RemoteFile> files{};
    QList<CatalogueTable> tables{};
    ReadOptions options{}; ///< For each of the tables.
    QStringList leaks{};   ///< Columns that give the label away.

    /// What a user calls it on the command line: "275", "mnist".
    QString id() const { return uciId > 0 ? QString::number(uciId) : key; }
    /// Of all its files; 0 unless each is known.
    std::uint64_t downloadSize() const;
    /// Whether the text is its id, or each word of the text is in its name. Case, hyphens and
    /// other marks do not count.
    bool matches(const QString &text) const;
    /// Whether the text is its id or its whole name.
    bool isCalled(const QString &text) const;

    QJsonObject toJson() const;
    /// In a column name, "Soil{1..40}" stands for forty names.
    static CatalogueEntry fromJson(const QJsonObject &json);
};

/// The datasets that Riffle knows without a network, by name.
const QList<CatalogueEntry> &catalogue();
/// Null when no built-in entry has that key.
const CatalogueEntry *builtInEntry(const QString &key);
/// Keeps the description, and takes files and read options from the built-in entry if there is one.
CatalogueEntry withBuiltInFiles(CatalogueEntry entry);

/// Those that match, the ones called exactly so first.
QList<CatalogueEntry> matching(QList<CatalogueEntry> entries, const QString &text);

QString uciKey(int id);

/// Whether the text starts as an http or https address does.
bool isWebAddress(const QString &text);
/// An entry for whatever lies at an http or https address.
CatalogueEntry entryForUrl(const QUrl &url);
/// A name of one plain part that cannot lead out of its folder, be hidden, or act as a pattern.
QString safeFileName(const QString &name);

} // namespace riffle

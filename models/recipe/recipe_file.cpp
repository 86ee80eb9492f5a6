#include "recipe/recipe_file.h"

#include "core/wording.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

namespace riffle {

namespace {

constexpr std::size_t largestRecipe = 64 * MiB;

QByteArray startOfFile(const QString &path, std::size_t most)
{
    const File file = File::openToRead(path);
    if (file.status().kind != FileStatus::Kind::Regular)
        throw Error({.file = path}, tr("This is not a recipe's file."),
                    tr("Name a file such as recipe.json."));
    QByteArray text(qsizetype(std::min<std::uint64_t>(file.status().size, most)), 0);
    text.resize(qsizetype(file.readAt(0, {text.data(), std::size_t(text.size())})));
    return text;
}

QByteArray startOfStandardInput(std::size_t most)
{
    File input = File::openToRead(QStringLiteral("-"));
    QByteArray text;
    std::array<char, 16 * KiB> piece{};
    for (std::optional<std::size_t> count; count != 0U && std::size_t(text.size()) < most;) {
        count = input.readSome(piece);
        text.append(piece.data(), qsizetype(count.value_or(0)));
    }
    return text;
}

} // namespace

bool isRecipeFile(const QString &path)
{
    const QFileInfo file(path);
    if (!file.isFile() || !file.isReadable() || std::size_t(file.size()) > largestRecipe)
        return false;
    static const QRegularExpression object(QStringLiteral(R"(\A\x{FEFF}?\s*\{)"));
    // The names of very many columns can come before the mark.
    const bool laidOut = startOfFile(path, 2) == "{\n";
    return object.match(QString::fromUtf8(startOfFile(path, 64))).hasMatch()
           && startOfFile(path, laidOut ? largestRecipe : MiB).contains("\"riffle-recipe\"");
}

Recipe loadRecipe(const QString &path)
{
    const QByteArray text = path == u"-" ? startOfStandardInput(largestRecipe + 1)
                                         : startOfFile(path, largestRecipe + 1);
    if (std::size_t(text.size()) > largestRecipe)
        throw Error({.file = path},
                    tr("This is too large for a recipe, which has at most 64 MiB."));
    QJsonParseError problem{};
    const QJsonDocument document = QJsonDocument::fromJson(text, &problem);
    if (problem.error != QJsonParseError::NoError) {
        throw Error(
            {.file = path, .line = std::uint64_t(text.left(problem.offset).count('\n')) + 1},
            tr("This is not valid JSON: %1.").arg(problem.errorString()),
            tr("Correct it, or name a recipe that Riffle saved."));
    }
    try {
        return Recipe::fromJson(document.object(), QFileInfo(path).path());
    } catch (const Error &error) {
        throw Error({.file = path}, error.cause(), error.remedy());
    }
}

void saveRecipe(const Recipe &recipe, const QString &path, bool overwrite)
{
    RecipeFile(path, recipe, overwrite).commit(recipe);
}

RecipeFile::RecipeFile(const QString &path, const Recipe &recipe, bool overwrite)
    : m_folder(QFileInfo(path).path())
{
    requireNotAnInput(path, recipe.inputFiles());
    m_file.emplace(path, overwrite);
}

void RecipeFile::commit(const Recipe &fitted)
{
    m_file->write(QJsonDocument(fitted.toJson(m_folder)).toJson().toStdString());
    m_file->commit();
}

} // namespace riffle

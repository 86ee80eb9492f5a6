#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/features/word_splitter.h"
#include "steps/fit/dictionary.h"
#include "steps/kinds.h"

#include <array>
#include <numeric>

namespace riffle {

namespace {

/// A token's place in the sparse column, and the row that it is from.
struct Token
{
    std::uint32_t place;
    std::uint32_t row;
};

/// Sorts a batch's tokens by place, a byte at a time, and then back into their rows, which begin at
/// `rowStarts`. No comparison is made, so no branch is mispredicted.
Buffer<std::uint32_t> sortedPlaces(Buffer<Token> tokens, std::size_t width,
                                   Buffer<std::size_t> rowStarts)
{
    Buffer<Token> dealt(tokens.size());
    for (int shift = 0; (width - 1) >> shift > 0; shift += 8) {
        std::array<std::size_t, 256> starts{};
        for (const Token token : tokens)
            ++starts[std::uint8_t(token.place >> shift)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t(0));
        for (const Token token : tokens)
            dealt[starts[std::uint8_t(token.place >> shift)]++] = token;
        tokens.swap(dealt);
    }
    Buffer<std::uint32_t> places(tokens.size());
    for (const Token token : tokens)
        places[rowStarts[token.row]++] = token.place;
    return places;
}

void appendCountsRow(std::span<const std::uint32_t> places, Column &sparse)
{
    std::uint32_t *indices = sparse.indices.extend(places.size());
    double *counts = sparse.reals.extend(places.size());
    std::size_t stored = 0;
    std::size_t runStart = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const bool isNew = i == 0 || places[i] != places[i - 1];
        stored += isNew;
        runStart += isNew * (i - runStart);
        indices[stored - 1] = places[i];
        counts[stored - 1] = double(std::int64_t(i + 1 - runStart));
    }
    sparse.indices.resize(sparse.starts.back() + stored);
    sparse.reals.resize(sparse.indices.size());
    sparse.endSparseRow();
}

enum class Tokens : std::uint8_t { WholeValues, Words };

void countTokens(const Column &cells, Tokens kind, std::size_t width, Column &sparse)
{
    WordSplitter splitter;
    Buffer<Token> tokens;
    Buffer<std::size_t> starts;
    for (std::uint32_t row = 0; row < cells.size(); ++row) {
        starts.append(tokens.size());
        if (cells.missing[row])
            continue;
        const Records texts = kind == Tokens::Words ? splitter.split(cells.texts[row])
                                                    : Records(&cells.texts[row], 1);
        std::ranges::transform(texts, tokens.extend(texts.size()), [=](std::string_view text) {
            return Token{std::uint32_t(frozenHash(text) % width), row};
        });
    }
    starts.append(tokens.size());
    const Buffer<std::uint32_t> places = sortedPlaces(std::move(tokens), width, starts);
    sparse.resetSparse();
    for (std::size_t row = 0; row < cells.size(); ++row)
        appendCountsRow({places.data() + starts[row], places.data() + starts[row + 1]}, sparse);
}

/// A sparse tensor that counts each cell's tokens by their hashes.
DerivedColumn hashedColumn(const Field &field, std::size_t column, std::size_t width, Tokens kind)
{
    return {{.name = field.name, .type = Type::Tensor, .shape = {width}, .sparse = true},
            std::nullopt,
            [=](const Batch &input, Column &scratch) -> const Column & {
                Column own;
                countTokens(input.texts(column, own), kind, width, scratch);
                return scratch;
            }};
}

template<Tokens kind>
std::shared_ptr<Source> applyHashing(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &)
{
    const std::uint64_t width = settings.count("features");
    if (width < 1 || width > INT32_MAX)
        throw Error::wrongCall(tr("The number of features must be from 1 to %1.").arg(INT32_MAX));
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            return {hashedColumn(schema[columns[i]], columns[i], width, kind)};
        });
    });
}

} // namespace

StepKind hashStep()
{
    using enum Setting::Kind;
    return {.name = "hash",
            .title = tr("Hashed encoding"),
            .group = "Features",
            .help = tr("A sparse column with a 1 at the place that each value's hash picks. It "
                       "needs no fitting, and suits very many different values."),
            .settings = {{"columns", tr("Columns"), Columns, {}, {}, plainTypes},
                         {"features", tr("Features"), Count, 1024}},
            .apply = applyHashing<Tokens::WholeValues>,
            .describe = [](const Settings &settings) {
                return tr("Hash the values of %1").arg(settings.listed("columns"));
            }};
}

StepKind bagOfWordsStep()
{
    using enum Setting::Kind;
    return {.name = "bag-of-words",
            .title = tr("Bag of words"),
            .group = "Features",
            .help =
                tr("A sparse column that counts each text's words, in lower case, at the places "
                   "that their hashes pick."),
            .settings = {{"columns", tr("Columns"), Columns, {}, {}, {Type::Text, Type::Category}},
                         {"features", tr("Features"), Count, 65'536}},
            .apply = applyHashing<Tokens::Words>,
            .describe = [](const Settings &settings) {
                return tr("Count the words of %1").arg(settings.listed("columns"));
            }};
}

} // namespace riffle

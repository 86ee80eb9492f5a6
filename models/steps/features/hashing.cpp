#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/fit/dictionary.h"
#include "steps/kinds.h"

namespace riffle {

namespace {

using TakeToken = std::function<void(std::string_view)>;
using Tokenise = void (*)(std::string_view text, const TakeToken &take);

void wholeValue(std::string_view text, const TakeToken &take)
{
    take(text);
}

/// A word is a run of letters, marks and digits of any script, in lower case.
void lowerCaseWords(std::string_view text, const TakeToken &take)
{
    std::string lowered;
    if (std::ranges::any_of(text, [](char c) { return std::uint8_t(c) >= 0x80; })) {
        QList<uint> letters = toQString(text).toLower().toUcs4();
        for (uint &letter : letters)
            letter = QChar::isLetterOrNumber(letter) || QChar::isMark(letter) ? letter : ' ';
        lowered =
            QString::fromUcs4(reinterpret_cast<const char32_t *>(letters.data()), letters.size())
                .toStdString();
    } else {
        lowered = text;
        for (char &c : lowered) {
            const char lower = char(c | 0x20);
            c = lower >= 'a' && lower <= 'z' ? lower : c >= '0' && c <= '9' ? c : ' ';
        }
    }
    for (std::string_view rest = lowered; !rest.empty();) {
        const std::size_t size = std::min(rest.find(' '), rest.size());
        if (size > 0)
            take(rest.substr(0, size));
        rest.remove_prefix(std::min(size + 1, rest.size()));
    }
}

/// A sparse tensor that counts each cell's tokens by their hashes.
DerivedColumn hashedColumn(const Field &field, std::size_t column, std::size_t width,
                           Tokenise tokenise)
{
    return {{.name = field.name, .type = Type::Tensor, .shape = {width}, .sparse = true},
            std::nullopt,
            [=](const Batch &input, Column &scratch) -> const Column & {
                Column own;
                const Column &cells = input.texts(column, own);
                std::vector<std::uint32_t> places;
                const TakeToken take = [&](std::string_view token) {
                    places.push_back(frozenHash(token) % width);
                };
                scratch.resetSparse();
                for (std::size_t row = 0; row < cells.size(); ++row) {
                    places.clear();
                    if (!cells.missing[row])
                        tokenise(cells.texts[row], take);
                    std::ranges::sort(places);
                    for (auto place = places.begin(); place != places.end();) {
                        const auto end = std::upper_bound(place, places.end(), *place);
                        scratch.indices.append(*place);
                        scratch.reals.append(double(end - place));
                        place = end;
                    }
                    scratch.endSparseRow();
                }
                return scratch;
            }};
}

template<Tokenise tokenise>
std::shared_ptr<Source> applyHashing(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &)
{
    const std::uint64_t width = settings.count("features");
    if (width < 1 || width > INT32_MAX)
        throw Error::wrongCall(tr("The number of features must be from 1 to %1.").arg(INT32_MAX));
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            return {hashedColumn(schema[columns[i]], columns[i], width, tokenise)};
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
            .apply = applyHashing<wholeValue>,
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
            .apply = applyHashing<lowerCaseWords>,
            .describe = [](const Settings &settings) {
                return tr("Count the words of %1").arg(settings.listed("columns"));
            }};
}

} // namespace riffle

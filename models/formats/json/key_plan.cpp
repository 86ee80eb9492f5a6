#include "formats/json/key_plan.h"

#include "core/wording.h"
#include "formats/values/type_choice.h"

#include <bit>

namespace riffle::json {

namespace {

bool holdsOnly(const KeyTree::Key &key, int allowed)
{
    const int fine = key.kinds & ~kind::coarse;
    return fine != 0 && (fine & ~allowed) == 0;
}

Type typeOfValues(const KeyTree::Key &key)
{
    return holdsOnly(key, kind::integer | kind::hugeInteger) ? Type::Integer
           : holdsOnly(key, kind::integer | kind::real)      ? Type::Real
           : holdsOnly(key, kind::truth)                     ? Type::Boolean
                                                             : Type::Text;
}

/// `ofStrings` is what the key's strings would be in a CSV file. JSON has no dates of its own, but
/// says what is a number, so a string of digits stays text.
TypeChoice choiceFor(const KeyTree::Key &key, TypeChoice ofStrings, const ReadOptions &options)
{
    const Spelling &spelling = ofStrings.spelling;
    const bool onlyStrings = holdsOnly(key, kind::spelled);
    if (onlyStrings && (spelling.chosen || isTime(spelling.type) || isTextual(spelling.type)))
        return ofStrings;
    if (spelling.chosen) {
        return {{.type = spelling.type,
                 .decimalMark = options.decimalMark.value_or('.'),
                 .dateOrder = options.dateOrder,
                 .chosen = true,
                 .missingMarks = key.missingMarks}};
    }
    TypeChoice choice{{.type = typeOfValues(key), .missingMarks = key.missingMarks}};
    if (isNumeric(spelling.type) && holdsOnly(key, kind::spelled | kind::integer | kind::real)) {
        choice.note =
            Note{tr("Column “%1” stays text, because it has numbers in quotes.").arg(key.path),
                 {readAsNumbersFix(key.path)}};
    } else if (const auto &words = key.strings[CellReading::PointNumber].oddTexts;
               (key.kinds & kind::coarse) == (kind::number | kind::string) && !words.empty()) {
        choice.note = Note{tr("Column “%1” stays text: it has strings among its numbers (%2).")
                               .arg(key.path, excerptsOf(words)),
                           oddCellFixes(key.path, words)};
    }
    // Marks hide what kind of value a column holds.
    const bool mixed = std::popcount(unsigned(key.kinds & kind::coarse)) > 1;
    const bool onlyMarks = key.kinds != 0 && (key.kinds & ~kind::coarse) == 0;
    choice.doubtful = onlyMarks || (mixed && !isTextual(choice.spelling.type));
    return choice;
}

} // namespace

KeyPlan::KeyPlan(KeyTree tree, const ReadOptions &options, bool isSettled)
    : keys(std::move(tree))
    , settled(isSettled)
    , columns(keys.columns())
    , verbatim(options.columns.isEmpty() && options.missing.isEmpty() && !options.allText
               && !options.dateOrder)
{
    QStringList paths;
    QStringList names;
    std::vector<TypeEvidence> strings;
    for (const KeyTree::Id id : columns) {
        const KeyTree::Key &key = keys[id];
        const ColumnOptions chosen = options.columns.value(key.path);
        if (chosen.type == Type::Tensor)
            throw Error::wrongCall(
                tr("The JSON in “%1” cannot be read as a tensor.").arg(key.path));
        paths.append(key.path);
        names.append(chosen.name.isEmpty() ? key.path : chosen.name);
        strings.push_back(key.kinds & kind::text ? TypeEvidence() : key.strings);
    }
    const std::vector<TypeChoice> ofStrings = chooseTypes(paths, strings, options);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const TypeChoice choice = choiceFor(keys[columns[column]], ofStrings[column], options);
        spellings.push_back(choice.spelling);
        doubtful |= choice.doubtful;
        if (choice.note)
            notes << *choice.note;
    }
    for (const QString &path : options.columns.keys()) {
        if (settled && !paths.contains(path)) {
            throw Error::wrongCall(tr("No object has a value under the key “%1”.").arg(path),
                                   tr("The columns are %1.").arg(paths.mid(0, 30).join(u", ")));
        }
        doubtful |= !paths.contains(path);
    }

    Schema made;
    names = uniqueNames(names);
    for (std::size_t column = 0; column < columns.size(); ++column)
        made.fields.push_back({.name = names[qsizetype(column)], .type = spellings[column].type});
    made.label = made.find(options.label);
    schema = std::make_shared<const Schema>(std::move(made));
}

} // namespace riffle::json

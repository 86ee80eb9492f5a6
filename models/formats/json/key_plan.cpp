#include "formats/json/key_plan.h"

#include "core/error.h"
#include "core/wording.h"

#include <bit>

namespace riffle::json {

namespace {

/// JSON says what each value is, so a string of digits stays text.
Type typeFor(Kinds kinds)
{
    const auto onlyOf = [fine = kinds & ~kind::coarse](int allowed) {
        return fine != 0 && (fine & ~allowed) == 0;
    };
    return onlyOf(kind::integer | kind::hugeInteger) ? Type::Integer
           : onlyOf(kind::integer | kind::real)      ? Type::Real
           : onlyOf(kind::truth)                     ? Type::Boolean
           : onlyOf(kind::date)                      ? Type::Date
           : onlyOf(kind::date | kind::dateTime)     ? Type::DateTime
                                                     : Type::Text;
}

} // namespace

KeyPlan::KeyPlan(KeyTree tree, const ReadOptions &options, bool isSettled)
    : keys(std::move(tree))
    , settled(isSettled)
    , columns(keys.columns())
    , verbatim(options.columns.isEmpty() && options.missing.isEmpty() && !options.allText)
{
    QStringList paths;
    QStringList names;
    for (const KeyTree::Id id : columns) {
        const KeyTree::Key &key = keys[id];
        const ColumnOptions chosen = options.columns.value(key.path);
        if (chosen.type == Type::Tensor)
            throw Error::wrongCall(
                tr("The JSON in “%1” cannot be read as a tensor.").arg(key.path));
        const Spelling &spelling = spellings.emplace_back(Spelling{
            .type = chosen.type.value_or(options.allText ? Type::Text : typeFor(key.kinds)),
            .decimalMark = chosen.type ? options.decimalMark.value_or('.') : '.',
            .dateOrder = options.dateOrder,
            .chosen = chosen.type || options.allText,
            .missingMarks = key.missingMarks});
        // Marks hide what kind of value a column holds.
        const bool mixed = std::popcount(unsigned(key.kinds & kind::coarse)) > 1;
        const bool onlyMarks = key.kinds != 0 && (key.kinds & ~kind::coarse) == 0;
        doubtful |= !spelling.chosen && (onlyMarks || (mixed && !isTextual(spelling.type)));
        paths.append(key.path);
        names.append(chosen.name.isEmpty() ? key.path : chosen.name);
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

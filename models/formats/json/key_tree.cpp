#include "formats/json/key_tree.h"

#include "core/wording.h"
#include "formats/values/type_choice.h"

namespace riffle::json {

void KeyTree::noteString(Id id, std::string_view text)
{
    Key &key = m_keys[id];
    if (key.kinds & kind::text)
        return;
    key.strings.add(text);
    key.kinds |= key.strings.isWordy() || key.strings.isHopeless() ? kind::text : kind::spelled;
}

KeyTree::Id KeyTree::find(Id parent, std::string_view name) const
{
    const auto found = m_byName.find({parent, std::string(name)});
    return found == m_byName.end() ? root : found->second;
}

KeyTree::Id KeyTree::findOrAdd(Id parent, std::string_view name, const ReadOptions &options)
{
    if (const Id known = find(parent, name); known != root)
        return known;
    const QString &above = m_keys[parent].path;
    if (size() > mostKeys) {
        QList<Fix> fixes;
        if (parent != root) {
            fixes.append({tr("Keep “%1” as JSON text").arg(above),
                          ReadOptions{.columns = {{above, {.type = Type::Text}}}}.toJson()});
        }
        throw Error({}, tr("The objects have more than %1 different keys.").arg(grouped(mostKeys)),
                    tr("Each key would be a column. Keys that are data belong in values."), fixes);
    }

    Key key{.name = std::string(name), .parent = parent, .depth = m_keys[parent].depth + 1};
    const auto needsEscape = [](char c) { return c == '"' || c == '\\' || std::uint8_t(c) < ' '; };
    if (std::ranges::none_of(name, needsEscape))
        key.spelled = key.name + '"';
    key.path = parent == root ? toQString(name) : above + u'.' + toQString(name);
    key.flattens = key.depth < deepestColumn && !options.columns.value(key.path).type;
    key.missingMarks = missingMarksFor(key.path, options);

    const Id id = Id(size());
    m_keys.push_back(std::move(key));
    m_byName[{parent, std::string(name)}] = id;
    const Id elder = std::exchange(m_keys[parent].lastChild, id);
    (elder == root ? m_keys[parent].firstChild : m_keys[elder].nextSibling) = id;
    return id;
}

void KeyTree::merge(const KeyTree &other, const ReadOptions &options)
{
    std::vector<Id> own(other.size(), root);
    for (Id id = 1; id < other.size(); ++id) {
        own[id] = findOrAdd(own[other[id].parent], other[id].name, options);
        note(own[id], other[id].kinds);
        m_keys[own[id]].strings.merge(other[id].strings);
    }
}

std::vector<KeyTree::Id> KeyTree::columns(Id under) const
{
    std::vector<Id> all;
    for (Id id = m_keys[under].firstChild; id != root; id = m_keys[id].nextSibling) {
        if (m_keys[id].kinds != 0 || m_keys[id].firstChild == root)
            all.push_back(id);
        std::ranges::copy(columns(id), std::back_inserter(all));
    }
    return all;
}

} // namespace riffle::json

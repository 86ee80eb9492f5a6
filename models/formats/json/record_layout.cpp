#include "formats/json/record_layout.h"

#include "formats/values/words.h"

namespace riffle::json {

namespace {

constexpr std::size_t unfinished = std::string_view::npos;

std::string_view withoutLeadingSpace(std::string_view text)
{
    while (!text.empty() && jsonSpace.find(text.front()) != std::string_view::npos)
        text.remove_prefix(1);
    return text;
}

/// Where the quote is that closes the string opened at `at`.
std::size_t closingQuote(std::string_view text, std::size_t at)
{
    while ((at = text.find('"', at + 1)) != unfinished) {
        if ((at - text.find_last_not_of('\\', at - 1)) % 2 == 1)
            break;
    }
    return at;
}

/// Just past the value that starts at `at`, going by brackets and quotes alone.
std::size_t endOfValue(std::string_view text, std::size_t at)
{
    for (std::int64_t depth = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            at = closingQuote(text, at);
            if (at == unfinished)
                break;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (c == '}' || c == ']') {
            if (--depth <= 0)
                return at + 1;
        } else if (depth == 0 && (c == ',' || c == '\n')) {
            return at;
        }
    }
    return unfinished;
}

/// Hands over each whole value, and returns where the last one ended. It stops at a bracket that
/// closes the array around them.
template<typename Take>
std::size_t forEachValue(std::string_view text, Take take)
{
    std::size_t done = 0;
    for (;;) {
        const std::size_t start = text.find_first_not_of(" \t\r\n,", done);
        const std::size_t end =
            start == unfinished || text[start] == ']' ? unfinished : endOfValue(text, start);
        if (end == unfinished)
            return done;
        take(text.substr(start, end - start));
        done = end;
    }
}

} // namespace

RecordLayout RecordLayout::of(std::string_view head)
{
    const std::string_view text = withoutLeadingSpace(head);
    if (text.starts_with('[')) {
        const std::string_view before = head.substr(0, head.size() - text.size() + 1);
        return {Kind::Array, {.offset = before.size(), .line = 1 + countByte(before, '\n')}};
    }
    // Even after a damaged first line, the second starts an object at the margin.
    const std::size_t lineEnd = text.find('\n');
    const std::size_t objectEnd = endOfValue(text, 0);
    if (lineEnd == unfinished || objectEnd <= lineEnd) {
        const bool alone =
            objectEnd == unfinished
            || withoutLeadingSpace(text.substr(objectEnd, lineEnd - objectEnd)).empty();
        return {alone ? Kind::Lines : Kind::Sequence};
    }
    return {objectEnd == unfinished && text.substr(lineEnd).starts_with("\n{\"") ? Kind::Lines
                                                                                 : Kind::Sequence};
}

TextFraming RecordLayout::framing() const
{
    if (kind == Kind::Lines)
        return {};
    // The tail makes sure that there is a last block, in which a missing end shows.
    return {.wholeRecords = [](std::string_view text) { return forEachValue(text, [](auto) {}); },
            .tailBytes = 1};
}

std::vector<std::string_view> RecordLayout::recordsIn(std::string_view text) const
{
    std::vector<std::string_view> records;
    const auto take = [&](std::string_view record) {
        if (record = withoutTrailingSpace(withoutLeadingSpace(record)); !record.empty())
            records.push_back(record);
    };
    if (kind == Kind::Lines) {
        for (std::size_t end; (end = text.find('\n')) != unfinished; text.remove_prefix(end + 1))
            take(text.substr(0, end));
        return records;
    }
    std::string_view rest = text.substr(forEachValue(text, take));
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n,")));
    if (kind == Kind::Array)
        takePrefix(rest, "]");
    take(rest);
    return records;
}

bool isJsonTable(std::string_view head, const QString &fileName)
{
    const QString ending = fileName.section(u'.', -1).toLower();
    const bool named = ending == u"json" || ending == u"jsonl" || ending == u"ndjson";
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF"))
        return named;
    takePrefix(head, "\xEF\xBB\xBF");
    head = withoutLeadingSpace(head);
    // Even below a comment or a code fence: that line is then reported as the fault.
    if (named)
        return head.empty() || head.front() == '{' || head.front() == '['
               || head.find("\n{") != unfinished || head.find("\n[") != unfinished;

    // Under another name, it could be delimited text whose first cell holds JSON.
    const bool array = takePrefix(head, "[");
    head = withoutLeadingSpace(head);
    if (!head.starts_with('{') || !withoutLeadingSpace(head.substr(1)).starts_with('"'))
        return false;
    const std::string_view after =
        withoutLeadingSpace(head.substr(std::min(head.size(), endOfValue(head, 0))));
    return array || after.empty() || after.front() == '{';
}

} // namespace riffle::json

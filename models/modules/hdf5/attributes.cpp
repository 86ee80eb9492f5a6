#include "modules/hdf5/attributes.h"

namespace riffle::hdf5 {

namespace {

/// Without a count, the attribute is a single value and not a list of one.
void setAttribute(const Session &session, hid_t object, const char *name, hid_t type,
                  std::optional<hsize_t> count, const void *values)
{
    const Handle space(session,
                       count ? H5Screate_simple(1, &*count, nullptr) : H5Screate(H5S_SCALAR));
    const Handle attribute(session,
                           H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    session.check(H5Awrite(attribute, type, values));
}

void setTextAttribute(const Session &session, hid_t object, const char *name,
                      const QStringList &texts, std::optional<hsize_t> count)
{
    qsizetype width = 1;
    for (const QString &text : texts)
        width = std::max(width, text.toUtf8().size());
    QByteArray padded;
    for (const QString &text : texts)
        padded += text.toUtf8().leftJustified(width, '\0');
    setAttribute(session, object, name, textType(session, std::size_t(width)), count,
                 padded.data());
}

struct Attribute
{
    Handle handle;
    Handle type;
    std::size_t count;
};

std::optional<Attribute> findAttribute(const Session &session, hid_t object, const char *name,
                                       H5T_class_t kind)
{
    if (H5Aexists(object, name) <= 0)
        return std::nullopt;
    Handle attribute(session, H5Aopen(object, name, H5P_DEFAULT));
    Handle type(session, H5Aget_type(attribute));
    const hssize_t count = H5Sget_simple_extent_npoints(Handle(session, H5Aget_space(attribute)));
    if (H5Tget_class(type) != kind || count <= 0)
        return std::nullopt;
    return Attribute{std::move(attribute), std::move(type), std::size_t(count)};
}

} // namespace

void setText(const Session &session, hid_t object, const char *name, const QString &text)
{
    setTextAttribute(session, object, name, {text}, std::nullopt);
}

void setTexts(const Session &session, hid_t object, const char *name, const QStringList &texts)
{
    if (!texts.isEmpty())
        setTextAttribute(session, object, name, texts, texts.size());
}

void setNumber(const Session &session, hid_t object, const char *name, std::int32_t number)
{
    setAttribute(session, object, name, H5T_NATIVE_INT32, std::nullopt, &number);
}

void setNumbers(const Session &session, hid_t object, const char *name,
                const std::vector<std::size_t> &numbers)
{
    const std::vector<std::int64_t> stored(numbers.begin(), numbers.end());
    if (!stored.empty())
        setAttribute(session, object, name, H5T_NATIVE_INT64, stored.size(), stored.data());
}

QStringList textsOf(const Session &session, hid_t object, const char *name)
{
    const std::optional<Attribute> found = findAttribute(session, object, name, H5T_STRING);
    QStringList texts;
    if (found && H5Tis_variable_str(found->type) > 0) {
        std::vector<char *> pointers(found->count);
        session.check(H5Aread(found->handle, found->type, pointers.data()));
        for (char *text : pointers) {
            texts << QString::fromUtf8(text);
            H5free_memory(text);
        }
    } else if (found) {
        const std::size_t width = H5Tget_size(found->type);
        std::string padded(width * found->count, '\0');
        session.check(H5Aread(found->handle, found->type, padded.data()));
        for (std::size_t at = 0; at < padded.size(); at += width)
            texts << QString::fromUtf8(padded.substr(at, width).c_str());
    }
    return texts;
}

std::vector<std::size_t> numbersOf(const Session &session, hid_t object, const char *name)
{
    const std::optional<Attribute> found = findAttribute(session, object, name, H5T_INTEGER);
    std::vector<std::uint64_t> numbers(found ? found->count : 0);
    if (found)
        session.check(H5Aread(found->handle, H5T_NATIVE_UINT64, numbers.data()));
    return {numbers.begin(), numbers.end()};
}

} // namespace riffle::hdf5

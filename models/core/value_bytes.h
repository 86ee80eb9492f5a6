#pragma once

#include "core/error.h"
#include "core/wording.h"

#include <QByteArray>

#include <cstring>
#include <type_traits>

namespace riffle {

/// Writes a value's parts as bytes, or reads them back, in the layout of this build and machine.
/// It knows plain values, lists and optionals. Any other type names its members in a function
/// passParts(ValueBytes &, Type &) in its own namespace.
class ValueBytes
{
public:
    template<typename Value>
    static QByteArray of(Value &&value)
    {
        ValueBytes writer;
        writer(value);
        return writer.m_bytes;
    }

    template<typename Value>
    static Value read(const QByteArray &bytes)
    {
        ValueBytes reader;
        reader.m_bytes = bytes;
        reader.m_reading = true;
        Value value{};
        reader(value);
        return value;
    }

    template<typename... Parts>
    void operator()(Parts &...parts)
    {
        (pass(parts), ...);
    }

    bool isReading() const { return m_reading; }

private:
    template<typename Value>
    void pass(Value &value)
    {
        if constexpr (requires { passParts(*this, value); })
            passParts(*this, value);
        else if constexpr (std::is_trivially_copyable_v<Value>)
            passRaw(&value, sizeof value);
        else if constexpr (requires { value.has_value(); })
            passOptional(value);
        else
            passList(value);
    }

    void passRaw(void *data, qsizetype size)
    {
        if (!m_reading) {
            m_bytes.append(static_cast<const char *>(data), size);
            return;
        }
        requireLeft(std::size_t(size));
        std::memcpy(data, m_bytes.constData() + m_at, std::size_t(size));
        m_at += size;
    }

    template<typename Optional>
    void passOptional(Optional &optional)
    {
        bool present = optional.has_value();
        pass(present);
        if (present)
            pass(m_reading ? optional.emplace() : *optional);
    }

    template<typename List>
    void passList(List &list)
    {
        auto size = list.size();
        pass(size);
        if (m_reading) {
            requireLeft(std::size_t(size));
            list.resize(size);
        }
        for (auto &element : list)
            pass(element);
    }

    void requireLeft(std::size_t bytes) const
    {
        if (bytes > std::size_t(m_bytes.size() - m_at))
            throw Error({}, tr("A file of intermediate results is damaged."), tr("Start again."));
    }

    QByteArray m_bytes;
    qsizetype m_at = 0;
    bool m_reading = false;
};

} // namespace riffle

#pragma once

#include "core/error.h"
#include "core/schema.h"

#include <hdf5.h>

#include <mutex>
#include <utility>

namespace riffle::hdf5 {

/// Held around all calls to libhdf5, which serves one thread at a time. It may be nested.
class Session
{
public:
    /// `file` is named in errors.
    explicit Session(QString file = {});

    /// Passes a call's result on, or throws the library's reason for its failure.
    template<typename Result>
    Result check(Result result) const
    {
        if (result < 0)
            throw failure();
        return result;
    }
    const QString &file() const { return m_file; }

private:
    Error failure() const;

    std::scoped_lock<std::recursive_mutex> m_lock;
    QString m_file;
};

/// Owns an identifier of any kind: a file, a dataset, a type, a property list.
class Handle
{
public:
    Handle() = default;
    /// Takes what a call returned, and checks it.
    Handle(const Session &session, hid_t id)
        : m_id(session.check(id))
    {
    }
    Handle(Handle &&other) noexcept { *this = std::move(other); }
    Handle &operator=(Handle &&other) noexcept
    {
        std::swap(m_id, other.m_id);
        return *this;
    }
    ~Handle();

    operator hid_t() const { return m_id; }
    /// Unlike the destructor, reports data that could not be written.
    void close(const Session &session) { session.check(H5Idec_ref(std::exchange(m_id, -1))); }

private:
    hid_t m_id = -1;
};

/// The library's own type for such numbers, which is not to be closed.
hid_t nativeType(Element element);
/// UTF-8 in a fixed number of bytes, padded with zeros.
Handle textType(const Session &session, std::size_t bytes);
/// A dataspace's dimensions; none for a single value.
std::vector<std::size_t> shapeOf(const Session &session, hid_t space);

} // namespace riffle::hdf5

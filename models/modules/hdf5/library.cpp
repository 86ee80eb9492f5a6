#include "modules/hdf5/library.h"

#include "core/wording.h"

#include <QRegularExpression>

namespace riffle::hdf5 {

namespace {

std::recursive_mutex &libraryMutex()
{
    // Its clean-up at exit could meet files that other threads still use.
    [[maybe_unused]] static const herr_t noCleanUp = H5dont_atexit();
    static std::recursive_mutex mutex;
    return mutex;
}

herr_t takeInnermostReason(unsigned depth, const H5E_error2_t *error, void *reason)
{
    if (depth == 0)
        *static_cast<QString *>(reason) = QString::fromUtf8(error->desc);
    return 0;
}

} // namespace

Session::Session(QString file)
    : m_lock(libraryMutex())
    , m_file(std::move(file))
{
    // Each thread has its own setting for printing errors.
    [[maybe_unused]] thread_local const herr_t silent = H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Error Session::failure() const
{
    QString reason;
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, takeInnermostReason, &reason);
    if (reason.contains(u"lock file")) {
        return {{.file = m_file},
                tr("Another program is writing to it."),
                tr("Close it there and try again.")};
    }
    if (reason.contains(u"truncated file")) {
        return {{.file = m_file}, tr("The file is cut short."), tr("Download or copy it again.")};
    }
    if (const auto system = QRegularExpression("(?:file read|open file).*errno = (\\d+)",
                                               QRegularExpression::DotMatchesEverythingOption)
                                .match(reason);
        system.hasMatch()) {
        return Error::fromSystem(m_file, tr("Cannot read it"), system.captured(1).toInt());
    }
    return {{.file = m_file}, tr("The HDF5 library reports: %1.").arg(reason)};
}

Handle::~Handle()
{
    if (m_id < 0)
        return;
    const Session session;
    H5Idec_ref(m_id);
}

hid_t nativeType(Element element)
{
    const std::array types{H5T_NATIVE_UINT8,  H5T_NATIVE_INT8,  H5T_NATIVE_UINT16, H5T_NATIVE_INT16,
                           H5T_NATIVE_UINT32, H5T_NATIVE_INT32, H5T_NATIVE_UINT64, H5T_NATIVE_INT64,
                           H5T_NATIVE_FLOAT,  H5T_NATIVE_DOUBLE};
    return types[std::size_t(element)];
}

Handle textType(const Session &session, std::size_t bytes)
{
    Handle type(session, H5Tcopy(H5T_C_S1));
    session.check(H5Tset_size(type, bytes));
    session.check(H5Tset_strpad(type, H5T_STR_NULLPAD));
    session.check(H5Tset_cset(type, H5T_CSET_UTF8));
    return type;
}

std::vector<std::size_t> shapeOf(const Session &session, hid_t space)
{
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = session.check(H5Sget_simple_extent_dims(space, lengths.data(), nullptr));
    return {lengths.begin(), lengths.begin() + rank};
}

} // namespace riffle::hdf5

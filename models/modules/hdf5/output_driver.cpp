#include "modules/hdf5/output_driver.h"

#include <array>

#if H5_VERSION_GE(1, 13, 0)
#include <H5FDdevelop.h>
#endif

namespace riffle::hdf5 {

/// What the library calls, in the form that it asks for.
struct OutputDriver::Callbacks : H5FD_t
{
    OutputDriver *driver = nullptr;
    haddr_t allocated = 0;

    static Callbacks &of(H5FD_t *file) { return *static_cast<Callbacks *>(file); }
    static const Callbacks &of(const H5FD_t *file) { return *static_cast<const Callbacks *>(file); }

    template<typename Action>
    herr_t guarded(Action action)
    {
        try {
            if (!driver->m_failure)
                action(*driver);
        } catch (...) {
            driver->m_failure = std::current_exception();
        }
        return 0;
    }

    static H5FD_class_t described()
    {
        H5FD_class_t calls{};
#if H5_VERSION_GE(1, 13, 2)
        calls.version = H5FD_CLASS_VERSION;
        calls.value = H5_VFD_RESERVED;
#endif
        calls.name = "riffle";
        calls.maxaddr = INT64_MAX;
        calls.fc_degree = H5F_CLOSE_WEAK;
        calls.fapl_size = sizeof(void *);
        calls.open = [](const char *, unsigned, hid_t access, haddr_t) -> H5FD_t * {
            return new Callbacks{{},
                                 *static_cast<OutputDriver *const *>(H5Pget_driver_info(access))};
        };
        calls.close = [](H5FD_t *file) {
            delete &of(file);
            return 0;
        };
        calls.query = [](const H5FD_t *, unsigned long *features) {
            *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA;
            return 0;
        };
        calls.get_eoa = [](const H5FD_t *file, H5FD_mem_t) { return of(file).allocated; };
        calls.set_eoa = [](H5FD_t *file, H5FD_mem_t, haddr_t end) {
            of(file).allocated = end;
            return 0;
        };
        calls.get_eof = [](const H5FD_t *file, H5FD_mem_t) {
            return haddr_t(of(file).driver->m_file.size());
        };
        calls.read = [](H5FD_t *file, H5FD_mem_t, hid_t, haddr_t at, size_t size, void *out) {
            std::memset(out, 0, size);
            return of(file).guarded([&](OutputDriver &to) {
                to.read(at, {static_cast<char *>(out), size});
            });
        };
        calls.write = [](H5FD_t *file, H5FD_mem_t, hid_t, haddr_t at, size_t size,
                         const void *bytes) {
            return of(file).guarded([&](OutputDriver &to) {
                to.write(at, {static_cast<const char *>(bytes), size});
            });
        };
        calls.truncate = [](H5FD_t *file, hid_t, hbool_t) {
            return of(file).guarded([&](OutputDriver &to) { to.extendTo(of(file).allocated); });
        };
        return calls;
    }
};

OutputDriver::OutputDriver(OutputFile &file)
    : m_file(file)
{
    file.requireRegular();
}

Handle OutputDriver::access(const Session &session)
{
    static const H5FD_class_t calls = Callbacks::described();
    static const hid_t registered = session.check(H5FDregister(&calls));
    Handle list(session, H5Pcreate(H5P_FILE_ACCESS));
    OutputDriver *const self = this;
    session.check(H5Pset_driver(list, registered, &self));
    return list;
}

void OutputDriver::requireWritten() const
{
    if (m_failure)
        std::rethrow_exception(m_failure);
}

/// Chunks come in order. The gaps among them are for records that the library writes at the end.
void OutputDriver::write(std::uint64_t address, std::string_view bytes)
{
    extendTo(address);
    const std::string_view within = bytes.substr(0, m_file.size() - address);
    if (!within.empty())
        m_file.writeAt(address, within);
    m_file.write(bytes.substr(within.size()));
}

void OutputDriver::read(std::uint64_t address, std::span<char> out)
{
    if (address < m_file.size())
        m_file.readAt(address, out);
}

void OutputDriver::extendTo(std::uint64_t size)
{
    static constexpr std::array<char, 4096> zeros{};
    while (m_file.size() < size)
        m_file.write({zeros.data(), std::min<std::uint64_t>(zeros.size(), size - m_file.size())});
}

} // namespace riffle::hdf5

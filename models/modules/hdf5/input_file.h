#pragma once

#include "formats/arrays/array.h"
#include "modules/hdf5/library.h"
#include "storage/local_file.h"
#include "storage/steady_file.h"

namespace riffle::hdf5 {

/// An HDF5 file that is open for reading, for as long as any of its arrays is in use.
/// Paths within it have no leading slash, and the root's is empty.
class InputFile : public std::enable_shared_from_this<InputFile>
{
public:
    InputFile(Input &input, Job &job);

    const QString &name() const { return m_name; }
    /// "mnist.h5 › train/inputs".
    QString nameOf(const QString &path) const;
    /// Neither holds what only a soft or external link leads to.
    const QStringList &groups() const { return m_groups; }
    const QStringList &datasets() const { return m_datasets; }

    QStringList attribute(const QString &path, const char *name) const;
    /// The length of a dataset's first dimension.
    std::uint64_t length(const QString &path) const;
    Array array(const QString &path) const;
    /// The library reads zeros where a file was cut, and knows nothing of new content.
    void requireUnchanged() const { m_steady.requireUnchanged(); }

private:
    Handle openObject(const Session &session, const QString &path) const;

    QString m_name;
    QByteArray m_fingerprint;
    LocalFile m_local;
    SteadyFile m_steady{File::openToRead(m_local.path())};
    Handle m_file;
    QStringList m_groups{QString()};
    QStringList m_datasets;
};

} // namespace riffle::hdf5

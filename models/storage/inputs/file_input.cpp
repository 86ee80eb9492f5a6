#include "storage/inputs/file_input.h"

#include "storage/inputs/streams.h"
#include "storage/steady_file.h"

#include <thread>

namespace riffle {

namespace {

std::uint64_t bytesAfter(std::uint64_t size, std::uint64_t offset)
{
    return size - std::min(offset, size);
}

class PlainInput final : public InputWithOrigin, public std::enable_shared_from_this<PlainInput>
{
public:
    PlainInput(File file, QString path, Origin origin)
        : InputWithOrigin(std::move(origin))
        , m_file(std::move(file))
        , m_path(std::move(path))
    {
    }

    QString path() const override { return m_path; }
    std::optional<std::uint64_t> size() const override { return m_file.size(); }
    bool isRandomAccess() const override { return true; }
    std::unique_ptr<Stream> open(Job &, std::uint64_t offset) override
    {
        return streamOf([self = shared_from_this(), offset](std::span<char> out) mutable {
            const std::size_t count = self->m_file.readAt(offset, out);
            offset += count;
            return count;
        });
    }

private:
    SteadyFile m_file;
    QString m_path;
};

class FollowedInput final : public InputWithOrigin
{
public:
    FollowedInput(File file, Origin origin)
        : InputWithOrigin(std::move(origin))
        , m_file(std::make_shared<File>(std::move(file)))
    {
    }

    std::optional<std::uint64_t> size() const override { return std::nullopt; }
    std::uint64_t estimatedSize() const override { return m_file->status().size; }
    bool isLive() const override { return true; }
    std::unique_ptr<Stream> open(Job &job, std::uint64_t offset) override
    {
        return streamOf([file = m_file, &job, offset](std::span<char> out) mutable {
            for (;;) {
                const std::size_t count = file->readAt(offset, out);
                offset += count;
                if (count > 0 || out.empty())
                    return count;
                if (file->status().size < offset)
                    throw becameShorter(file->name());
                job.checkpoint();
                std::this_thread::sleep_for(std::chrono::milliseconds(30));
            }
        });
    }

private:
    std::shared_ptr<const File> m_file;
};

class Slice final : public InputWithOrigin
{
public:
    Slice(std::shared_ptr<Input> whole, std::uint64_t start, std::optional<std::uint64_t> size,
          Origin origin)
        : InputWithOrigin(std::move(origin))
        , m_whole(std::move(whole))
        , m_start(start)
        , m_size(size)
    {
    }

    std::optional<std::uint64_t> size() const override
    {
        const std::optional<std::uint64_t> whole = m_whole->size();
        return m_size || !whole ? m_size : bytesAfter(*whole, m_start);
    }
    std::uint64_t estimatedSize() const override
    {
        return m_size.value_or(bytesAfter(m_whole->estimatedSize(), m_start));
    }
    bool isRandomAccess() const override { return m_whole->isRandomAccess(); }
    bool isLive() const override { return !m_size && m_whole->isLive(); }

    std::unique_ptr<Stream> open(Job &job, std::uint64_t offset) override
    {
        if (!m_size)
            return m_whole->open(job, m_start + offset);
        return streamOf([stream = m_whole->open(job, m_start + std::min(offset, *m_size)),
                         left = bytesAfter(*m_size, offset),
                         name = displayName()](std::span<char> out) mutable {
            out = out.first(std::min<std::uint64_t>(out.size(), left));
            if (readFully(*stream, out) < out.size())
                throw truncatedFile(name);
            left -= out.size();
            return out.size();
        });
    }

private:
    std::shared_ptr<Input> m_whole;
    std::uint64_t m_start;
    std::optional<std::uint64_t> m_size;
};

} // namespace

std::shared_ptr<Input> plainInput(File file, const QString &path, Origin origin)
{
    return std::make_shared<PlainInput>(std::move(file), path, std::move(origin));
}

std::shared_ptr<Input> followedInput(File file, Origin origin)
{
    return std::make_shared<FollowedInput>(std::move(file), std::move(origin));
}

std::shared_ptr<Input> sliceOf(std::shared_ptr<Input> whole, std::uint64_t start,
                               std::optional<std::uint64_t> size, Origin origin)
{
    return std::make_shared<Slice>(std::move(whole), start, size, std::move(origin));
}

} // namespace riffle

#pragma once

#include <memory>
#include <mutex>

namespace riffle {

/// Where a worker leaves the newest state of a result that grows, for the window to poll.
template<typename Result>
class Mailbox
{
public:
    void put(Result result)
    {
        auto newest = std::make_shared<Result>(std::move(result));
        const std::scoped_lock lock(m_mutex);
        m_result.swap(newest);
    }

    /// Null when nothing has been put since the last call.
    std::shared_ptr<Result> take()
    {
        const std::scoped_lock lock(m_mutex);
        return std::move(m_result);
    }

private:
    std::mutex m_mutex;
    std::shared_ptr<Result> m_result;
};

} // namespace riffle

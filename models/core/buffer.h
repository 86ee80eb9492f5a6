#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace riffle {

/// A vector for hot loops: growing leaves the new elements uninitialised, and `padding` bytes
/// past the capacity may be read and overwritten, so that vector code needs no scalar tail.
template<typename T>
class Buffer
{
    static_assert(std::is_trivially_copyable_v<T>);

public:
    static constexpr std::size_t padding = 128;

    Buffer() = default;
    explicit Buffer(std::size_t size) { resize(size); }
    Buffer(const Buffer &other) { append(other); }
    Buffer(Buffer &&other) noexcept { swap(other); }
    Buffer &operator=(Buffer other) noexcept
    {
        swap(other);
        return *this;
    }
    ~Buffer() { std::free(m_data); }

    T *data() { return m_data; }
    const T *data() const { return m_data; }
    T *begin() { return m_data; }
    const T *begin() const { return m_data; }
    T *end() { return m_data + m_size; }
    const T *end() const { return m_data + m_size; }
    T &operator[](std::size_t index) { return m_data[index]; }
    const T &operator[](std::size_t index) const { return m_data[index]; }
    const T &back() const { return m_data[m_size - 1]; }
    std::size_t size() const { return m_size; }
    std::size_t capacity() const { return m_capacity; }
    bool empty() const { return m_size == 0; }

    void clear() { m_size = 0; }
    void reserve(std::size_t capacity)
    {
        if (capacity > m_capacity || !m_data)
            grow(std::max(capacity, m_capacity + m_capacity / 2));
    }
    void resize(std::size_t size)
    {
        reserve(size);
        m_size = size;
    }
    void assign(std::size_t size, T value)
    {
        resize(size);
        std::fill_n(m_data, size, value);
    }
    /// Adds `count` uninitialised elements and returns the first of them.
    T *extend(std::size_t count)
    {
        resize(m_size + count);
        return m_data + m_size - count;
    }
    void append(T value) { *extend(1) = value; }
    void append(std::span<const T> values)
    {
        if (!values.empty())
            std::memcpy(static_cast<void *>(extend(values.size())), values.data(),
                        values.size_bytes());
    }
    void swap(Buffer &other) noexcept
    {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

private:
    [[gnu::noinline]] void grow(std::size_t capacity)
    {
        void *grown = std::realloc(static_cast<void *>(m_data), capacity * sizeof(T) + padding);
        if (!grown)
            throw std::bad_alloc();
        m_data = static_cast<T *>(grown);
        m_capacity = capacity;
    }

    T *m_data = nullptr;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

using Bytes = Buffer<char>;

inline std::string_view asText(const Bytes &bytes)
{
    return {bytes.data(), bytes.size()};
}

} // namespace riffle

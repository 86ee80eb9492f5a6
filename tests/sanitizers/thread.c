// What Clang 16's ThreadSanitizer needs to follow Qt and the standard library. It is linked into
// every program of the tsan preset.

#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <time.h>

const char *__tsan_default_suppressions(void)
{
    // These libraries are not instrumented, so their own locks and counts are not seen: Qt Test
    // deleting its watchdog, the C library's time zone, and Arrow's shared objects.
    return "race:QTest::qRun\n"
           "race:QWaitCondition::~QWaitCondition\n"
           "race:tzset_internal\n"
           "race:libarrow.so\n"
           "race:libparquet.so\n";
}

/// std::timed_mutex calls this, which the sanitizer does not know for a lock.
int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *until)
{
    const long long second = 1000000000;
    struct timespec now;
    struct timespec today;
    clock_gettime(clock, &now);
    clock_gettime(CLOCK_REALTIME, &today);
    const long long end = (today.tv_sec + until->tv_sec - now.tv_sec) * second + today.tv_nsec
                          + until->tv_nsec - now.tv_nsec;
    return pthread_mutex_timedlock(mutex, &(struct timespec){end / second, end % second});
}

int __interceptor_clone(int (*start)(void *), void *stack, int flags, void *argument, int *parent,
                        void *storage, int *child);

/// The sanitizer takes every clone for a fork, but that of QProcess shares its parent's memory.
int clone(int (*start)(void *), void *stack, int flags, void *argument, ...)
{
    va_list rest;
    va_start(rest, argument);
    int *parent = va_arg(rest, int *);
    va_end(rest);
    return __interceptor_clone(start, stack, flags & ~CLONE_VM, argument, parent, NULL, NULL);
}

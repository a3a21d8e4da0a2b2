/* Tells ThreadSanitizer the order that GLib guarantees between threads. GLib locks with futexes and
 * atomics of its own, which the sanitizer cannot see. The linker's --wrap brings calls here. */
#include <gio/gio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define WRAPPED(name) typeof(name) __real_##name, __wrap_##name
WRAPPED(g_task_new);
WRAPPED(g_task_run_in_thread);
WRAPPED(g_task_return_boolean);
WRAPPED(g_atomic_rc_box_release_full);
WRAPPED(g_once_init_enter);
WRAPPED(g_once_init_leave);

/* A task's thread starts after the call that asks for it, and its callback after it returns. */

static void on_ready(GObject *source, GAsyncResult *task, void *data)
{
    __tsan_acquire(task);
    ((GAsyncReadyCallback)g_object_get_data(G_OBJECT(task), "ready"))(source, task, data);
}

GTask *__wrap_g_task_new(void *source, GCancellable *cancellable, GAsyncReadyCallback ready,
                         void *data)
{
    GTask *task = __real_g_task_new(source, cancellable, ready ? on_ready : nullptr, data);
    g_object_set_data(G_OBJECT(task), "ready", (void *)ready);
    return task;
}

static void on_thread(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    __tsan_acquire(task);
    ((GTaskThreadFunc)g_object_get_data(G_OBJECT(task), "run"))(task, source, data, cancellable);
}

void __wrap_g_task_run_in_thread(GTask *task, GTaskThreadFunc run)
{
    g_object_set_data(G_OBJECT(task), "run", (void *)run);
    __tsan_release(task);
    __real_g_task_run_in_thread(task, on_thread);
}

void __wrap_g_task_return_boolean(GTask *task, gboolean result)
{
    __tsan_release(task);
    __real_g_task_return_boolean(task, result);
}

/* A box is cleared after every other holder has let go. */

static thread_local GDestroyNotify clearing;

static void on_last_release(void *box)
{
    __tsan_acquire(box);
    if (clearing)
        clearing(box);
}

void __wrap_g_atomic_rc_box_release_full(void *box, GDestroyNotify clear)
{
    clearing = clear;
    __tsan_release(box);
    __real_g_atomic_rc_box_release_full(box, on_last_release);
}

/* What is made once is used after it has been made. */

gboolean __wrap_g_once_init_enter(volatile void *location)
{
    const gboolean is_first = __real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void __wrap_g_once_init_leave(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    __real_g_once_init_leave(location, result);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

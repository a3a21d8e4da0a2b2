test_support_lib = static_library('test-support',
  'pictures.c',
  'scenes.c',
  'support.c',
  c_args: '-DCLV_TEST_CLI="@0@"'.format(cleave_cli.full_path()),
  dependencies: [io, jansson, stb],
)

# Compiled in every build, so that the linters see it.
glib_order_lib = static_library('glib-order', 'glib_order.c', dependencies: gio)
glib_order = []
if get_option('b_sanitize') == 'thread'
  wraps = []
  foreach name : [
    'g_atomic_rc_box_release_full', 'g_once_init_enter', 'g_once_init_leave',
    'g_task_new', 'g_task_return_boolean', 'g_task_run_in_thread',
  ]
    wraps += '-Wl,--wrap=' + name
  endforeach
  glib_order = declare_dependency(link_whole: glib_order_lib, link_args: wraps, dependencies: gio)
endif

test_support = declare_dependency(
  link_with: test_support_lib,
  include_directories: include_directories('.'),
  dependencies: [io, jansson, glib_order],
)

# An optional oracle and peer.
osmesa = dependency('osmesa', required: false, include_type: 'system')
if osmesa.found()
  test_mesa = declare_dependency(
    link_with: static_library('test-mesa', 'mesa.c', dependencies: [render, osmesa]),
    compile_args: '-DCLV_HAVE_OSMESA',
  )
else
  test_mesa = declare_dependency()
endif

# For test(..., kwargs: test_options). TAP lets Meson count the cases, and see skipped ones.
test_options = {
  'args': ['--tap'],
  'depends': [cleave_cli],
  'protocol': 'tap',
  'timeout': 300,
}

ship_args = [
  '-DCLV_TEST_SOURCE="@0@"'.format(meson.project_source_root()),
  '-DCLV_TEST_BUILD="@0@"'.format(meson.project_build_root()),
]
# A sanitizer needs terabytes of addresses, its own allocator, and many times as long.
if get_option('b_sanitize') != 'none'
  ship_args += '-DCLV_TEST_SANITIZED'
endif

ship_shell = declare_dependency(
  link_with: static_library('test-shell', 'shell.c', c_args: ship_args, dependencies: test_support),
  compile_args: ship_args,
  dependencies: test_support,
)

foreach name, deps : {
  'desktop-files': [],
  'docs': [fixtures, test_ui],
  'endurance': [test_desk],
  'limits': [test_desk],
}
  test(name,
    executable('test-' + name, 'test_@0@.c'.format(name.underscorify()),
      include_directories: include_directories('../window'),
      dependencies: [ship_shell, deps],
    ),
    suite: 'ship',
    kwargs: test_options + {
      'depends': [cleave, cleave_cli, model_reader, desktop_entry, metainfo, mime_package],
    },
  )
endforeach

executable('screenshots', 'screenshots.c',
  include_directories: include_directories('../window'),
  dependencies: test_ui,
)

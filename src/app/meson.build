# Beside the program, where it looks first, so that it runs without being installed.
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'), '--strict', '--targetdir', '@OUTDIR@',
    meson.project_source_root() / 'data',
  ],
)

app_lib = static_library('app',
  'actions.c',
  'chooser.c',
  'clipboard.c',
  'context_menus.c',
  'dialogs.c',
  'exports.c',
  'importing.c',
  'inspecting.c',
  'remembering.c',
  'notices.c',
  'opening.c',
  'panes.c',
  'preferences.c',
  'recent.c',
  'saving.c',
  'shortcuts.c',
  'toast.c',
  'window.c',
  resources,
  dependencies: views,
)
# Whole, since nothing names the resources.
app = declare_dependency(link_whole: app_lib, dependencies: views)

cleave = executable('cleave',
  'main.c',
  dependencies: app,
  link_depends: compiled_schema,
  install: true,
)

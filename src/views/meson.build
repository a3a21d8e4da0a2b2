gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
toolkit = declare_dependency(
  dependencies: [gtk, adwaita],
  # Newer releases deprecate widgets whose replacements the oldest supported ones lack.
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

# Holding the pointer still for mouse-look takes each display system's own calls.
look_sources = []
look_deps = []
gdk_targets = gtk.get_variable('targets').split()
if 'x11' in gdk_targets
  look_deps += dependency('x11', include_type: 'system')
endif
if 'wayland' in gdk_targets
  look_deps += dependency('wayland-client', include_type: 'system')
  protocols = dependency('wayland-protocols').get_variable('pkgdatadir')
  scanner = find_program('wayland-scanner')
  foreach name : ['pointer-constraints', 'relative-pointer']
    foreach kind, suffix : {'client-header': '.h', 'private-code': '.c'}
      look_sources += custom_target(
        input: protocols / 'unstable' / name / name + '-unstable-v1.xml',
        output: '@BASENAME@' + suffix,
        command: [scanner, kind, '@INPUT@', '@OUTPUT@'],
      )
    endforeach
  endforeach
endif

views_lib = static_library('views',
  'captions.c',
  'compare_view.c',
  'contest_panel.c',
  'controls.c',
  'corner_table.c',
  'counter_panel.c',
  'diagram_view.c',
  'frame_page.c',
  'handles.c',
  'links.c',
  'look.c',
  'material_browser.c',
  'material_panel.c',
  'object_list.c',
  'object_panel.c',
  'option_panel.c',
  'panel.c',
  'picture.c',
  'place_page.c',
  'plan_layers.c',
  'plan_panels.c',
  'plan_view.c',
  'problem_list.c',
  'rows.c',
  'scrolling.c',
  'sliver_list.c',
  'splitter_panel.c',
  'status_bar.c',
  'swatch.c',
  'timeline_bar.c',
  'tool_bar.c',
  'transform_panel.c',
  'tree_list.c',
  'tree_page.c',
  'viewport.c',
  'widgets.c',
  look_sources,
  dependencies: [editor, toolkit, look_deps],
)
views = declare_dependency(link_with: views_lib, dependencies: [editor, toolkit])

resources = gnome.compile_resources('resources', 'cleave.gresource.xml',
  source_dir: ['.', '../data'],
)

if get_option('fuzz')
  subdir('fuzz')
endif

embree = cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: false)
if embree.found()
  benchmark('embree',
    executable('bench-embree', 'bench_embree.c', dependencies: [test_support, embree]),
    kwargs: test_options,
  )
endif

render_kernels = []
foreach target, args : simd_targets
  render_kernels += static_library('render-' + target,
    'order_kernel.c',
    'prepare_kernel.c',
    'scan_kernel.c',
    'shade_kernel.c',
    'trace_kernel.c',
    c_args: args + ['-DCLV_SIMD_TARGET=' + target, '-ffp-contract=fast', '-fno-trapping-math'],
    dependencies: base,
  )
endforeach

render_lib = static_library('render',
  'camera.c',
  'faces.c',
  'frame.c',
  'lines.c',
  'optics.c',
  'overlay.c',
  'render.c',
  'tracer.c',
  link_with: render_kernels,
  dependencies: [scene, cglm],
)
render = declare_dependency(link_with: render_lib, dependencies: scene)

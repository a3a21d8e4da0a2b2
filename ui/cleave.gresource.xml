<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/cleave/Cleave">
    <file preprocess="xml-stripblanks">choice.ui</file>
    <file preprocess="xml-stripblanks">menus.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>style.css</file>
    <file>samples/lessons/concave-room.cleave</file>
    <file>samples/lessons/culling.cleave</file>
    <file>samples/lessons/cut-triangle.cleave</file>
    <file>samples/lessons/five-walls.cleave</file>
    <file>samples/lessons/grid-defeated.cleave</file>
    <file>samples/lessons/loose-octree.cleave</file>
    <file>samples/lessons/painters-cycle.cleave</file>
    <file>samples/lessons/sphere.cleave</file>
    <file>samples/lessons/three-walls.cleave</file>
    <file>samples/lessons/z-fighting.cleave</file>
    <file>samples/showcase.cleave</file>
    <file>samples/two-rooms.cleave</file>
  </gresource>
  <gresource prefix="/org/cleave/Cleave/icons/scalable/apps">
    <file>org.cleave.Cleave.svg</file>
  </gresource>
  <gresource prefix="/org/cleave/Cleave/icons/scalable/actions">
    <file alias="clv-block-symbolic.svg">icons/clv-block-symbolic.svg</file>
    <file alias="clv-camera-symbolic.svg">icons/clv-camera-symbolic.svg</file>
    <file alias="clv-cell-symbolic.svg">icons/clv-cell-symbolic.svg</file>
    <file alias="clv-compare-symbolic.svg">icons/clv-compare-symbolic.svg</file>
    <file alias="clv-eye-symbolic.svg">icons/clv-eye-symbolic.svg</file>
    <file alias="clv-hole-symbolic.svg">icons/clv-hole-symbolic.svg</file>
    <file alias="clv-light-symbolic.svg">icons/clv-light-symbolic.svg</file>
    <file alias="clv-mesh-symbolic.svg">icons/clv-mesh-symbolic.svg</file>
    <file alias="clv-paint-symbolic.svg">icons/clv-paint-symbolic.svg</file>
    <file alias="clv-partition-symbolic.svg">icons/clv-partition-symbolic.svg</file>
    <file alias="clv-pin-symbolic.svg">icons/clv-pin-symbolic.svg</file>
    <file alias="clv-pipeline-symbolic.svg">icons/clv-pipeline-symbolic.svg</file>
    <file alias="clv-polygon-symbolic.svg">icons/clv-polygon-symbolic.svg</file>
    <file alias="clv-probe-symbolic.svg">icons/clv-probe-symbolic.svg</file>
    <file alias="clv-room-symbolic.svg">icons/clv-room-symbolic.svg</file>
    <file alias="clv-ruler-symbolic.svg">icons/clv-ruler-symbolic.svg</file>
    <file alias="clv-select-symbolic.svg">icons/clv-select-symbolic.svg</file>
    <file alias="clv-shape-symbolic.svg">icons/clv-shape-symbolic.svg</file>
    <file alias="clv-snap-corners-symbolic.svg">icons/clv-snap-corners-symbolic.svg</file>
    <file alias="clv-snap-edges-symbolic.svg">icons/clv-snap-edges-symbolic.svg</file>
    <file alias="clv-snap-grid-symbolic.svg">icons/clv-snap-grid-symbolic.svg</file>
    <file alias="clv-storey-symbolic.svg">icons/clv-storey-symbolic.svg</file>
    <file alias="clv-tree-symbolic.svg">icons/clv-tree-symbolic.svg</file>
    <file alias="clv-walk-symbolic.svg">icons/clv-walk-symbolic.svg</file>
    <file alias="clv-wall-symbolic.svg">icons/clv-wall-symbolic.svg</file>
  </gresource>
</gresources>

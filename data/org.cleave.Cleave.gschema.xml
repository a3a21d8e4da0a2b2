<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="cleave">
  <schema id="org.cleave.Cleave" path="/org/cleave/Cleave/">
    <key name="window-width" type="i">
      <default>1440</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>860</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximised" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="plan-share" type="d">
      <range min="0" max="1"/>
      <default>0.46</default>
      <summary>The plan’s share of the width that it has with the viewport</summary>
    </key>
    <key name="sidebar-width" type="i">
      <default>340</default>
      <summary>Sidebar width</summary>
    </key>
    <key name="maximised-pane" type="s">
      <default>''</default>
      <summary>The pane that fills the window, if any</summary>
    </key>
    <key name="tree-shares" type="(dd)">
      <default>(0.52, 0.64)</default>
      <summary>The tree’s share of its page, without and with the diagram</summary>
    </key>
    <key name="objects-divider" type="i">
      <default>220</default>
      <summary>Height of the list of objects</summary>
    </key>
    <key name="paint-divider" type="i">
      <default>300</default>
      <summary>Height of the list of materials</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="look-speed" type="d">
      <range min="0.25" max="4"/>
      <default>1</default>
      <summary>Look Sensitivity</summary>
    </key>
    <key name="invert-look" type="b">
      <default>false</default>
      <summary>Invert Looking Up and Down</summary>
    </key>
    <key name="fly-speed" type="d">
      <range min="0.25" max="4"/>
      <default>1</default>
      <summary>Flying Speed</summary>
    </key>
    <key name="threads" type="i">
      <range min="0" max="256"/>
      <default>0</default>
      <summary>Threads</summary>
    </key>
    <key name="resources" type="aay">
      <default>[]</default>
      <summary>Games’ Files</summary>
    </key>
    <key name="save-folder" type="ay">
      <default>b''</default>
      <summary>The folder that was last saved or exported to</summary>
    </key>
    <key name="options" type="a{ss}">
      <default>{}</default>
      <summary>View and snapping options, by name</summary>
    </key>
    <key name="has-started" type="b">
      <default>false</default>
      <summary>Whether Cleave has run before</summary>
    </key>
  </schema>
</schemalist>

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
    <key name="window-maximized" type="b">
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
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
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

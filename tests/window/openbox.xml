<?xml version="1.0" encoding="UTF-8"?>
<!-- A click that Openbox binds is held back and replayed, and keys could overtake it. It falls
     back on its own bindings if there are none, so one unused button and key are bound. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard><keybind key="W-F12"><action name="Raise"/></keybind></keyboard>
  <mouse>
    <context name="Root">
      <mousebind button="Button9" action="Press"><action name="Raise"/></mousebind>
    </context>
  </mouse>
</openbox_config>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mltparty">
    <comment>MLT Desk party</comment>
    <sub-class-of type="application/json"/>
    <icon name="mlt-desk"/>
    <glob pattern="*.mltparty"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.riffle.riffle</id>
  <name>Riffle</name>
  <summary>Get datasets of any size ready for machine learning</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Riffle opens a table of any size at once, shows its statistics while it streams, and exports
      shuffled, split and scaled files that a training framework loads. Memory is a budget that you
      set, and not a function of the input.
    </p>
    <p>
      It reads delimited text, JSON Lines, Excel, ARFF, LIBSVM, Avro, SQLite, NumPy, HDF5 and IDX,
      also from archives. Everything works in the window and on the command line.
    </p>
  </description>
  <launchable type="desktop-id">riffle.desktop</launchable>
  <provides>
    <binary>riffle</binary>
    <binary>riffle-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

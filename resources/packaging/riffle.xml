<?xml version="1.0" encoding="UTF-8"?>
<!-- The formats that shared-mime-info 2.2 has no type or no ending for. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-riffle-recipe">
    <comment>Riffle recipe</comment>
    <sub-class-of type="application/json"/>
    <icon name="riffle"/>
    <glob pattern="*.recipe.json"/>
  </mime-type>
  <mime-type type="application/x-ndjson">
    <comment>JSON Lines table</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.jsonl"/>
    <glob pattern="*.ndjson"/>
  </mime-type>
  <mime-type type="text/x-arff">
    <comment>ARFF dataset</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.arff"/>
  </mime-type>
  <mime-type type="text/x-libsvm">
    <comment>LIBSVM dataset</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.svm"/>
    <glob pattern="*.libsvm"/>
    <glob pattern="*.svmlight"/>
  </mime-type>
  <mime-type type="application/x-avro">
    <comment>Avro table</comment>
    <magic><match type="string" offset="0" value="Obj\x01"/></magic>
    <glob pattern="*.avro"/>
  </mime-type>
  <mime-type type="application/vnd.apache.parquet">
    <comment>Parquet table</comment>
    <magic><match type="string" offset="0" value="PAR1"/></magic>
    <glob pattern="*.parquet"/>
  </mime-type>
  <mime-type type="application/vnd.sqlite3">
    <glob pattern="*.sqlite"/>
  </mime-type>
  <mime-type type="application/x-npy">
    <comment>NumPy array</comment>
    <magic><match type="string" offset="0" value="\x93NUMPY"/></magic>
    <glob pattern="*.npy"/>
  </mime-type>
  <mime-type type="application/x-npz">
    <comment>NumPy archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.npz"/>
  </mime-type>
  <!-- Git's pack indexes and subtitles end in .idx too, so only MNIST's names are claimed. -->
  <mime-type type="application/x-idx-array">
    <comment>IDX array</comment>
    <glob pattern="*idx[1-4]-ubyte"/>
  </mime-type>
</mime-info>

#!/bin/sh
# Runs the recipe beside this script on Spark. Options such as --master go to spark-submit.
job=$(dirname "$0")
exec spark-submit "$@" "$job/riffle_spark.py" "$job/recipe.json"

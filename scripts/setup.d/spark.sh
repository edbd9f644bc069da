# shellcheck shell=bash
# Apache's own package of Spark, for scripts/spark-cluster. The version is that of integrations/spark.
need_venv spark pyspark==4.2.1

extends: batle

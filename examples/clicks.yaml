# Shards merge into one table. Their ids overlap, so each row says where it is from.
name: clicks
source:
  connection: shop
  tablePattern: clicks_\d+
  discoveryInterval: 5m
target:
  connection: warehouse
  table: clicks
  originColumns: true

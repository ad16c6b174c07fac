# One table, polled by its stamp.
name: orders
source:
  connection: shop
  table: orders
  offsetColumn: updated_at
target:
  connection: warehouse
pollInterval: 2s

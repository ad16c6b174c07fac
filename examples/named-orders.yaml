# A join. A renamed customer arrives with the next comparison.
name: named-orders
source:
  connection: shop
  query: |
    SELECT o.id, o.total, o.updated_at, c.name AS customer
    FROM orders o JOIN customers c ON c.id = o.customer_id
  key: [id]
  offsetColumn: updated_at
  startFrom: earliest
target:
  connection: warehouse
  table: named_orders

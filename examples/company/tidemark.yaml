# A whole database in one file, for the commands copy, apply and diff. shop.sql beside it is the source.
connections:
  - {name: shop, url: "jdbc:mysql://db/shop", username: reader, password: "${SHOP_PASSWORD}"}
  - {name: dw, url: "jdbc:postgresql://dw/dw", username: writer, password: "${DW_PASSWORD}"}
syncs:
  - name: shop
    source: {connection: shop, tablePattern: '.*', excludeTables: ['tmp_.*']}
    target: {connection: dw, naming: snake_case}
    overrides:
      customer:
        source: {where: active = 1, excludeColumns: [password], masks: {email: hash, phone: blank}}
        target: {table: customers, columnNames: {Name: full_name}, columnTypes: {title: text}}
        deletes: mark

# A whole database in one file, for the commands copy, apply and diff. shop.sql beside it is the source.
connections:
  - {name: shop, url: "jdbc:mysql://db/shop", username: reader, password: "${SHOP_PASSWORD}"}
  - {name: dw, url: "jdbc:postgresql://dw/dw", username: writer, password: "${DW_PASSWORD}"}
syncs:
  - name: shop
    source: {connection: shop, tablePattern: '(?!tmp_).*'}
    target: {connection: dw}

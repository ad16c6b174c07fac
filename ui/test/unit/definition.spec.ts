import { expect, test } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { parse } from "yaml";
import type { SyncRequest } from "../../src/api/types";
import { draftOf, fitted, nameFor, patchOf, requestOf } from "../../src/definition/draft";
import { asCurl, asYaml } from "../../src/definition/snippets";

const AWKWARD: SyncRequest = {
  name: "off",
  source: {
    connection: "shop",
    table: "it's $(true) `x`\\ #\n",
    key: ["a, b", " c"],
    startFrom: "18446744073709551615",
  },
  target: { connection: "007" },
  parallelism: 4,
  strictValues: false,
};

test("a request survives the address", () => {
  expect(requestOf(new URLSearchParams(draftOf(AWKWARD).toString()))).toEqual(AWKWARD);
});

test("a number that is none is left for the service to refuse", () => {
  expect(requestOf(new URLSearchParams({ parallelism: "1e3", batchRows: " 12 ", name: " " }))).toEqual({
    parallelism: "1e3",
    batchRows: 12,
  });
});

test("a patch holds what differs, and null for what was emptied", () => {
  const edited = draftOf(AWKWARD);
  edited.delete("parallelism");
  edited.set("source.key", "id");
  expect(patchOf(draftOf(AWKWARD), edited)).toEqual({ parallelism: null, source: { key: ["id"] } });
});

test("column types are read as YAML or SQL has them, and survive the address", () => {
  const typed = "id: BIGINT\r\n\n  total DECIMAL(10, 2),\nsold at : DATETIME\nslot ENUM('9:00')\nbare";
  const request = requestOf(new URLSearchParams({ "source.columnTypes": typed, "target.connection": "lake" }));
  expect(request.source.columnTypes).toEqual({
    id: "BIGINT",
    total: "DECIMAL(10, 2)",
    "sold at": "DATETIME",
    slot: "ENUM('9:00')",
    bare: "",
  });
  expect(requestOf(draftOf(request))).toEqual(request);
});

test("fields of another kind of target are left out", () => {
  const draft = new URLSearchParams({ name: "n", "target.table": "t", "target.path": "p", "target.schema": "s" });
  expect(requestOf(fitted(draft, { from: "database", into: "files" }))).toEqual({ name: "n", target: { path: "p" } });
});

test("a table's name becomes one that the service takes", () => {
  expect(["order_items", "order items!", "订单", ".."].map(nameFor)).toEqual([
    "order_items",
    "order-items",
    "sync",
    "sync",
  ]);
});

test("the YAML reads back the same in both versions", () => {
  expect(parse(asYaml(AWKWARD))).toEqual(AWKWARD);
  expect(parse(asYaml(AWKWARD), { version: "1.1" })).toEqual(AWKWARD);
});

test("a shell hands curl the request unchanged", () => {
  const script = `curl() { printf '%s\\0' "$@"; }; TIDEMARK_TOKEN=t; ${asCurl(AWKWARD, "http://tidemark", true)}`;
  const given = execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0");
  expect(given.slice(0, 3)).toEqual(["http://tidemark/syncs", "-H", "Authorization: Bearer t"]);
  expect(JSON.parse(given.at(-2) ?? "")).toEqual(AWKWARD);
});

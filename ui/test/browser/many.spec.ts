import { expect } from "@playwright/test";
import { button, inspect, link, test } from "./checks";
import { asAdmin, inSource, inTarget, stage } from "./stage";

test.use(asAdmin);

test("ticked tables become one sync, which shows the lag of each", async ({ page, request }) => {
  await inSource(`
    CREATE TABLE \`part(1)\` (id INT PRIMARY KEY) SELECT 11 id;
    CREATE TABLE part2 (id INT PRIMARY KEY) SELECT 22 id;
    CREATE TABLE part3 (id INT PRIMARY KEY) SELECT 33 id`);
  await request.post("/connections", { data: { name: "parts", url: stage.source.url, ...stage.source.reader } });
  await request.post("/connections", { data: { name: "whole", url: stage.target.url, ...stage.target.writer } });

  await page.goto("/#/new?source.connection=parts&target.connection=whole&target.table=parts");
  await page.getByRole("radio", { name: "Many tables" }).click();
  await page.getByRole("checkbox", { name: "part(1)" }).check();
  await page.getByRole("checkbox", { name: "part2" }).check();
  await expect(page.getByText("Sync 2 tables")).toBeVisible();
  await inspect(page, "new-sync-many");
  await button(page, "Start the sync").click();

  const tables = page.getByRole("table", { name: "Lag of each table" });
  await expect(tables.getByRole("row", { name: "part(1)" })).toContainText(/Loaded.*11$/);
  await expect(tables.getByRole("row", { name: "part2" })).toContainText(/Loaded.*22$/);
  expect(await inTarget("SELECT sum(id) FROM parts")).toBe("33");
  await inspect(page, "sync-many");

  await link(page, "Columns").click();
  await expect(page.getByRole("button", { name: "part(1)" })).toBeVisible();
  await page.close();
  await request.delete("/syncs/parts");
});

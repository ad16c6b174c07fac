import { expect, type Page } from "@playwright/test";
import { button, figure, inspect, link, test } from "./checks";
import { asAdmin, inSource, inTarget, stage } from "./stage";

test.use({ ...asAdmin, provoked: /4(00|22) .*\/preview$/ });

async function addTarget(page: Page, kind: string, name: string, url: string) {
  const dialog = page.getByRole("dialog");
  await button(page, "Add a target").click();
  await dialog.getByRole("radio", { name: kind }).click();
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  await dialog.getByLabel("URL").fill(url);
  await button(dialog, "Test and save").click();
  await expect(dialog).toBeHidden();
}

async function select(page: Page, label: string, option: string) {
  await page.getByRole("button", { name: label }).click();
  await page.getByRole("option", { name: option }).click();
}

test("a table goes through a topic into another table, or into files", async ({ page, request }) => {
  await inSource("CREATE TABLE tickets (id INT PRIMARY KEY, seat TEXT) SELECT 1 id, 'a' seat UNION SELECT 2, 'b'");
  await request.post("/connections", { data: { name: "office", url: stage.source.url, ...stage.source.reader } });
  await request.post("/connections", { data: { name: "gate", url: stage.target.url, ...stage.target.writer } });

  await page.goto("/#/new?source.connection=office&source.table=tickets");
  await addTarget(page, "Files", "archive", "archive");
  await select(page, "Format", "parquet");
  await page.getByLabel("Target folder").fill("sold");
  await expect(page.getByText(/Write parquet files under .*sold in archive/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Deletes" })).toHaveCount(1);

  await addTarget(page, "Kafka", "brokers", stage.brokerUrl);
  await select(page, "Format", "debezium");
  await page.getByLabel("Partitions").fill("2");
  await expect(page.getByText("Create the topic tickets in brokers, and send each row as debezium")).toBeVisible();
  await button(page, "Start the sync").click();
  await expect(figure(page, "Rows delivered")).toHaveText("2");
  await link(page, "Verifications").click();
  await expect(page.getByText("Verification is not available")).toBeVisible();
  await expect(button(page, "Verify")).toHaveCount(0);

  await page.goto("/#/new?source.connection=brokers&target.connection=gate&name=admissions");
  await page.getByRole("table", { name: "Topics" }).getByRole("radio", { name: "tickets" }).check();
  await page.getByLabel("Column types").fill("id: INT\nseat TEXT");
  await page.getByRole("textbox", { name: "Key" }).fill("id");
  await expect(page.getByText("Read tickets from its earliest record")).toBeVisible();
  await button(page, "Start the sync").click();

  const partitions = page.getByRole("table", { name: "Lag of each partition" });
  await expect(partitions.getByRole("rowheader")).toHaveText(["tickets", "tickets"]);
  await expect.poll(() => inTarget("SELECT string_agg(seat, '' ORDER BY id) FROM tickets").catch(String)).toBe("ab");
  await inspect(page, "sync-out-of-kafka");

  await page.close();
  await request.delete("/syncs/admissions");
  await request.delete("/syncs/tickets");
});

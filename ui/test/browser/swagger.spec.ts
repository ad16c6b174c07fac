import { expect } from "@playwright/test";
import { button, link, test } from "./checks";
import { asAdmin } from "./stage";

test.use(asAdmin);

test("the dashboard leads to Swagger UI, which runs a request", async ({ page }) => {
  await page.goto("/");
  await link(page, "API").click();
  const status = page.locator("#operations-Status-getStatus");
  await status.getByRole("button").first().click();
  await button(status, "Execute").click();
  await expect(status.locator(".live-responses-table")).toContainText('"reachable": true');
});

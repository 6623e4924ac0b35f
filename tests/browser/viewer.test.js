// The spec's viewer at /docs. `open` fails a test on any breach of the page's policy.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startGateway } from "./gateway.js";
import { open, service } from "./harness.js";
import { CLASSIC } from "./playground.js";

/** Sends the example of /solve from the viewer, and checks where it went and what came back. */
async function trySolve(page, base) {
  const operation = page.locator("#operations-puzzles-solve");
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Execute" }).click();
  const reply = operation.locator(".live-responses-table .response");
  assert.equal(await reply.locator(".response-col_status").innerText(), "200");
  assert.match(await reply.innerText(), /"moves": \d+/);
  const url = await operation.locator(".request-url pre").innerText();
  assert.equal(decodeURI(url).split("?")[0], `${base}solve`);
}

test("the playground links to the viewer, where a request can be tried", async (t) => {
  const { page } = await open(t);
  await page.getByRole("link", { name: "API", exact: true }).click();
  await trySolve(page, service);
});

test("the viewer works under a gateway's prefix, also with a trailing slash", async (t) => {
  const base = await startGateway(t, service);
  const { page } = await open(t, { base });
  await page.goto(`${base}docs/`);
  assert.equal(page.url(), `${base}docs`);
  await trySolve(page, base);
});

const FORMS = ["multipart/form-data", "application/x-www-form-urlencoded"];

/** Opens a route in the viewer. Gives its section, and a way to choose a body's type and send it. */
async function openRoute(page, route) {
  const operation = page.locator(`#operations-puzzles-${route}`);
  await operation.locator(".opblock-summary-control").click();
  const choose = (type) => operation.locator(".body-param-content-type select").selectOption(type);
  const execute = async () => {
    const replied = page.waitForResponse((reply) => reply.request().method() === "POST");
    await operation.getByRole("button", { name: "Execute" }).click();
    const reply = await replied;
    assert.equal(reply.status(), 200, `${route}: ${await reply.text()}`);
    return { sent: await reply.request().headerValue("content-type"), ...(await reply.json()) };
  };
  return { operation, choose, execute };
}

test("each form in the viewer works as it is prefilled", async (t) => {
  const { page } = await open(t);
  for (const type of FORMS) {
    await page.goto(`${service}docs`);
    for (const route of ["solve", "verify", "repair", "parse"]) {
      const { operation, choose, execute } = await openRoute(page, route);
      await choose(type);
      await operation.locator('[data-property-name="grid"] input[type=text]').waitFor();
      const { sent, moves, minimum, grid } = await execute();
      assert.ok(sent.startsWith(type), sent);
      // The example has 3 rows and takes 3 moves.
      assert.equal(moves ?? minimum ?? grid.length, 3, route);
    }
  }
});

test("a file can be picked in the viewer, as a form's field or as the whole body", async (t) => {
  const { page } = await open(t);
  const file = {
    name: "level.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(CLASSIC.join("\n")),
  };
  for (const type of ["multipart/form-data", "application/octet-stream"]) {
    await page.goto(`${service}docs`);
    const { operation, choose, execute } = await openRoute(page, "solve");
    await choose(type);
    await operation.locator("input[type=file]").setInputFiles(file);
    if (FORMS.includes(type))
      await operation.locator('[data-property-name="grid"] input[type=text]').clear();
    assert.equal((await execute()).moves, 11, type);
  }
});

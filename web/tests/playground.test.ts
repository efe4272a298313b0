import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { startPlayground } from "./browser.ts";
import { nestings } from "./nesting.ts";

const { browser, address } = await startPlayground();
after(() => browser.close());

const shader = `cbuffer C : register(b2) { float scale; float3x2 turn; };
float main(float x : X) : SV_Target {
float y = sqrt(x);
return y * scale; }`;

/** Does something that leads to one compile, and gives the status after it. */
async function compiled(page: Page, action: () => Promise<unknown>): Promise<string> {
  await page.locator("#status").evaluate((status) => (status.textContent = ""));
  await action();
  return await page.locator("#status:not(:empty)").innerText();
}

async function open(options: BrowserContextOptions = {}, fragment = ""): Promise<Page> {
  const page = await browser.newPage(options);
  page.on("pageerror", assert.fail);
  await page.goto(address + fragment);
  await page.getByText("Loading the compiler").waitFor({ state: "detached" });
  return page;
}

async function enter(page: Page, source: string): Promise<string> {
  await page.getByLabel("HLSL source").press("Control+a");
  return await compiled(page, () => page.keyboard.insertText(source));
}

test("each example compiles for both targets, with its lines linked", async () => {
  const page = await open();
  for (const target of ["SPIR-V", "DXIL"]) {
    await compiled(page, () => page.getByLabel("Target").selectOption(target));
    for (const label of await page.locator("#example option").allInnerTexts()) {
      assert.match(await compiled(page, () => page.getByLabel("Example").selectOption({ label })), /^Compiled/, label);
      assert.equal(await page.locator("#messages").innerText(), "");
      await page.getByLabel("HLSL source").press("Control+End");
      for (let line = 0; line < 8 && (await page.locator("#source .linked").count()) === 0; ++line)
        await page.keyboard.press("ArrowUp");
      await page.locator("#code .linked").first().waitFor({ timeout: 2000 });
    }
  }
});

test("the cursor in either editor marks the other's lines", async () => {
  const page = await open();
  await enter(page, shader);
  for (const [target, root, product] of [
    ["SPIR-V", "Sqrt", "OpFMul"],
    ["DXIL", "Sqrt", "fmul"],
  ]) {
    await compiled(page, () => page.getByLabel("Target").selectOption(target));
    await page.locator("#source .cm-line", { hasText: "sqrt" }).click();
    assert.match((await page.locator("#code .linked").allInnerTexts()).join("\n"), new RegExp(`^.*${root}.*$`));
    await page.locator("#code .cm-line", { hasText: product }).click({ position: { x: 20, y: 5 } });
    assert.deepEqual(await page.locator("#source .linked").allInnerTexts(), ["return y * scale; }"]);
  }
});

test("an error is shown in its place, as text", async () => {
  const page = await open();
  assert.equal(await enter(page, "/* é𝛑 */ float main() : SV_Target { return colour; }\n#error <b>no</b>"), "2 errors");
  assert.equal(await page.locator(".cm-lintRange-error").first().innerText(), "colour");
  assert.match(await page.locator("#messages").innerText(), /'colour' is not declared\n.*<b>no<\/b>/);
  assert.ok(await page.getByText("Download").isDisabled());
  await page.getByRole("button", { name: "'colour'" }).press("Enter");
  await compiled(page, () => page.keyboard.insertText("1 + "));
  assert.match(await page.getByLabel("HLSL source").innerText(), /return 1 \+ colour/);
});

test("the keyboard reaches the tables and the download", async () => {
  const page = await open();
  await enter(page, shader);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.match(await page.locator("#bindings").innerText(), /C\tCBuffer\tb2\t0\t1\n[^]*turn\tfloat3x2\t16\t28\tno/);
  await page.keyboard.press("ArrowRight");
  assert.match(await page.locator("#statistics").innerText(), /Memory operations\t1\n/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").press("Enter")]);
  assert.equal(download.suggestedFilename(), "shader.dxil");
  assert.match(readFileSync(await download.path(), "latin1"), /^DXBC/);
});

test("a link holds the source and the options", async () => {
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  await enter(page, `// é𝛑\n${shader}`);
  await compiled(page, () => page.getByLabel("Options").fill('-T ps_6_0 -D "A=1 + 2"'));
  await compiled(page, () => page.getByLabel("Target").selectOption("SPIR-V"));
  assert.equal(await compiled(page, () => page.getByText("Copy link").click()), "The link is copied");
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));

  const other = await open({}, hash);
  assert.equal(await other.getByLabel("HLSL source").innerText(), `// é𝛑\n${shader}`);
  assert.equal(await other.getByLabel("Options").inputValue(), '-T ps_6_0 -D "A=1 + 2"');
  assert.match(await other.locator("#code").innerText(), /OpFMul/);
  assert.match(await (await open({}, hash.slice(0, -20))).locator("#messages").innerText(), /link is damaged/);
});

test("it fits a phone, in light and dark", async () => {
  const backgrounds = [];
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await open({ colorScheme, viewport: { width: 360, height: 740 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  assert.deepEqual(backgrounds, ["rgb(255, 255, 255)", "rgb(20, 23, 28)"]);
});

test("a worker's stack is enough for the deepest source", async () => {
  const page = await open();
  await compiled(page, () => page.getByLabel("Options").fill("-T cs_6_0"));
  for (const name of ["subscripts", "arguments", "calls", "cases", "templates"])
    for (const depth of [160, 250, 1100]) {
      await enter(page, nestings[name](depth));
      assert.doesNotMatch(await page.locator("#messages").innerText(), /stopped/, `${name} ${depth}`);
    }
});

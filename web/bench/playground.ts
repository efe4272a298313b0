// Prints how long the playground takes from a keystroke until it has drawn the answer, for each example and target.

import { startPlayground } from "../tests/browser.ts";

const { browser, address } = await startPlayground();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(address);
await page.getByText("Compiled in").waitFor();

function timeNextEdit(): Promise<number> {
  return new Promise((resolve) => {
    let start = 0;
    addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.getElementById("status") as Node, { childList: true });
  });
}

for (const target of ["DXIL", "SPIR-V"])
  for (const label of await page.locator("#example option").allInnerTexts()) {
    await page.getByLabel("Target").selectOption(target);
    await page.getByLabel("Example").selectOption({ label });
    // Each digit that is typed makes tokens that the compiler has not met.
    await page.getByLabel("HLSL source").press("Control+End");
    await page.keyboard.insertText("static float unseen = 0.");
    await page.waitForTimeout(500);
    await page.keyboard.insertText(";");
    await page.keyboard.press("ArrowLeft");
    const times: number[] = [];
    for (let edit = 0; edit < 100; ++edit) {
      await page.waitForTimeout(30);
      const timer = await page.evaluateHandle(`({ time: (${timeNextEdit})() })`);
      await page.keyboard.press("1");
      times.push(await timer.evaluate((handle) => (handle as { time: Promise<number> }).time));
    }
    times.sort((a, b) => a - b);
    const [median, nearWorst, worst] = [50, 95, 99].map((rank) => times[rank].toFixed(1));
    console.log(`${target} ${label}: median ${median} ms, 95th percentile ${nearWorst} ms, worst ${worst} ms`);
  }
await browser.close();

// Nothing that was entered is lost or changed by accident, and every change can be undone.
import { expect, field, open, openTool, press, slider, SORT, test, verdict } from "./site.js";

const POOLS = "singlestore/#pool.1.name=a&pool.2.name=b&pool.3.name=c";
const unfoldAll = (page) => page.locator("details.section").evaluateAll((all) => all.forEach((one) => (one.open = true)));
const fragment = (page) => new URL(page.url()).hash;

test("each kind of change is one step, which Ctrl+Z takes back and Ctrl+Shift+Z does again", async ({ page }) => {
  await open(page, SORT);
  await expect(page).toHaveURL(/#v=1/);
  const changes = [
    () => press(page, "Fix it"),
    () => press(page, /^Keep advice from changing Heap/),
    () => field(page, "concurrency").pressSequentially("25"),
    () => slider(page, "operator.1.rows").press("ArrowRight"),
    () => press(page, "Add operator"),
    async () => press(await openTool(page, "Compare"), "Pin this scenario"),
    () => press(page, "Start blank"),
  ];
  const links = [fragment(page)];
  for (const change of changes) {
    await change();
    await expect.poll(() => fragment(page)).not.toBe(links.at(-1));
    await page.waitForTimeout(700);
    links.push(fragment(page));
  }

  for (const link of links.slice(0, -1).reverse()) {
    await page.keyboard.press("ControlOrMeta+Z");
    await expect.poll(() => fragment(page)).toBe(link);
  }
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  for (const link of links.slice(1)) {
    await page.keyboard.press("ControlOrMeta+Shift+Z");
    await expect.poll(() => fragment(page)).toBe(link);
  }
});

test("refused text leaves the value from before it was typed, and Ctrl+Z removes it", async ({ page }) => {
  await open(page, "drill/#nodes=3");
  await field(page, "nodes").selectText();
  await page.keyboard.type("20000");
  await expect(verdict(page)).toContainText("Out of date");
  await expect(slider(page, "nodes")).toHaveAttribute("aria-valuetext", "3");

  await page.keyboard.press("ControlOrMeta+Z");
  await expect(field(page, "nodes")).toHaveValue("3");
  await expect(verdict(page)).not.toContainText("Out of date");
});

test("an example keeps the pinned scenario, and can be undone", async ({ page }) => {
  await open(page, "drill/#cores=45&pinned.cores=8");
  await press(page, "Examples");
  await press(page, "Four logical cores give a width of 3");
  await expect(field(page, "cores")).toHaveValue("4");
  await expect(page).toHaveURL(/example=.*pinned\.cores=8/);
  await press(page, "Undo");
  await expect(field(page, "cores")).toHaveValue("45");
});

test("correcting a link's value, in its field or in the address, ends its notice", async ({ page }) => {
  await open(page, "drill/#v=1&nodes=lots&cores=8");
  await field(page, "nodes").fill("3");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.evaluate(() => (location.hash = "v=1&nodes=lots&cores=16"));
  await expect(page.getByRole("alert")).toHaveCount(1);
  await page.evaluate(() => (location.hash = "v=1&cores=16"));
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a double click removes one pool", async ({ page }) => {
  await open(page, POOLS);
  await unfoldAll(page);
  await page.getByRole("button", { name: /^Remove .*pool 1/ }).dblclick();
  await expect(field(page, "pool.1.name")).toHaveValue("b");
  await expect(field(page, "pool.2.name")).toHaveValue("c");
});

test("a double click on Apply reaches nothing beneath, and one on a tool leaves it open", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, SORT);
  await page.getByRole("button", { name: "Recommend", exact: true }).dblclick({ delay: 100 });
  const apply = page.getByRole("button", { name: "Apply these settings" });
  const { x, y, width, height } = await apply.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.up();
  await expect(verdict(page)).toContainText(/^Fits/);

  const beneath = await slider(page, "operator.1.rows").boundingBox();
  await page.mouse.wheel(0, beneath.y + beneath.height / 2 - y - height / 2);
  await expect(slider(page, "operator.1.rows")).toBeInViewport();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(field(page, "operator.1.rows")).toHaveValue("5,000");
  await press(page, "Undo");
  await expect(verdict(page)).toContainText("Does not fit");
});

test.describe("on a touch screen", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  /** Lands on the track, away from the thumb, and moves by so many pixels. */
  async function swipe(page, [across, down]) {
    const devtools = await page.context().newCDPSession(page);
    await slider(page, "cores").evaluate((track) => track.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = await slider(page, "cores").boundingBox();
    const touch = (type, share) => {
      const point = { x: x + width * 0.7 + across * share, y: y + height / 2 + down * share };
      return devtools.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [point] });
    };
    await touch("touchStart", 0);
    if (across || down) for (let step = 1; step <= 10; step++) await touch("touchMove", step / 10);
    await touch("touchEnd", 1);
  }

  for (const move of [[0, -150], [20, -150], [-40, 120]]) {
    test(`a swipe of ${move} from a slider's track scrolls, and sets nothing`, async ({ page }) => {
      await open(page, "drill/#cores=4");
      await swipe(page, move);
      await expect.poll(async () => Math.abs((await slider(page, "cores").boundingBox()).y - 480)).toBeGreaterThan(40);
      await expect(field(page, "cores")).toHaveValue("4");
      await expect(slider(page, "cores")).toHaveValue("3");
    });
  }

  for (const [name, move] of Object.entries({ "a slide": [-60, 5], "a tap": [0, 0] })) {
    test(`${name} sets the value, and can be undone`, async ({ page }) => {
      await open(page, "drill/#cores=4");
      await swipe(page, move);
      await expect(field(page, "cores")).not.toHaveValue("4");
      await page.getByRole("button", { name: "Undo" }).tap();
      await expect(field(page, "cores")).toHaveValue("4");
    });
  }
});

test("a dialog that is closed by Esc or a click outside keeps what was entered", async ({ page }) => {
  await open(page, SORT);
  await (await openTool(page, "Explore")).getByLabel("From").fill("123");
  await page.keyboard.press("Escape");
  await (await openTool(page, "Paste")).getByRole("textbox").fill("-Xmx12g");
  await page.mouse.click(5, 500);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Paste", exact: true })).toBeFocused();

  await expect((await openTool(page, "Explore")).getByLabel("From")).toHaveValue("123");
  await page.keyboard.press("Escape");
  const paste = await openTool(page, "Paste");
  await expect(paste.getByRole("textbox")).toHaveValue("-Xmx12g");
  await press(paste, /^Apply/);
  await expect(field(page, "heap")).toHaveValue("12");
  await expect((await openTool(page, "Paste")).getByRole("textbox")).toHaveValue("");
});

test("“Copied” is said only of the text that was copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, SORT);
  const dialog = await openTool(page, "Export");
  await dialog.getByRole("radio", { name: "Markdown" }).check();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(dialog, /^Copy/);
  await expect(dialog.getByText("Copied")).toBeVisible();
  await dialog.getByRole("radio", { name: "JSON" }).check();
  await expect(dialog.getByText("Copied")).toHaveCount(0);
});

test("Fix it and Reset keep the keyboard's focus", async ({ page }) => {
  await open(page, SORT);
  await page.getByRole("button", { name: "Fix it" }).press("Enter");
  await expect(verdict(page)).toContainText(/^Fits/);
  await expect(page.locator(".verdict:focus-within")).toHaveCount(1);

  await page.getByRole("button", { name: "Reset Heap" }).press("Enter");
  await expect(field(page, "heap")).toBeFocused();
});

test("the page is not rebuilt when the dialogs arrive", async ({ page }) => {
  await open(page, SORT);
  const main = await page.locator("main").elementHandle();
  await openTool(page, "Export");
  expect(await main.evaluate((element) => element.isConnected)).toBe(true);
});

test("an arrow key moves from a typed value to the next stop", async ({ page }) => {
  await open(page, "drill/#cores=4");
  for (const [typed, key, stop] of [["23", "ArrowRight", "24"], ["21", "ArrowLeft", "20"], ["21", "ArrowRight", "24"]]) {
    await field(page, "cores").fill(typed);
    await slider(page, "cores").press(key);
    await expect(field(page, "cores")).toHaveValue(stop);
  }
});

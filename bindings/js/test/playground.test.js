import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { Grid, Scene, init } from "../src/index.js";
import { browserName, launch, servePlayground } from "./browser.js";
import { playground } from "./playground-page.js";

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), servePlayground(), init()])));
after(() => (server?.stop(), browser?.close()));

const start = (context, mode = "guards", viewport) =>
  playground(browser, `${server.url}#mode=${mode}`, context, viewport);
const SEEN = "inRange inAngle clear";
const YOU = [21.5, 12.5];
const contrast = (a, b) => a.reduce((sum, channel, i) => sum + Math.abs(channel - b[i]), 0);

test("the flags follow the mouse as it draws, erases, drags and turns", async (context) => {
  const { drag, choose, flags } = await start(context);
  assert.equal(await flags(), SEEN);
  for (const tool of ["tile", "wall"]) {
    await choose("tool", tool);
    await drag([19.2, 12.2], [19.2, 16.2]);
    assert.equal(await flags(), "inRange inAngle", tool);
    await choose("tool", "erase");
    await drag([19.2, 12.2], [19.2, 16.2]);
    assert.equal(await flags(), SEEN, tool);
  }
  await choose("tool", "move");
  await drag([13.5, 16.6], [8, 17.5]);
  assert.equal(await flags(), "inRange clear");
  await drag([11.5, 17.5], [30, 15.5]);
  assert.equal(await flags(), SEEN);
});

test("the flags stay with the guard who last saw you, or was selected", async (context) => {
  const { drag, flags, text, read } = await start(context);
  await read(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    prototype.fillText = function (words, ...place) {
      if (words.startsWith("Guard")) globalThis.marked = words;
      fillText.call(this, words, ...place);
    };
  });
  const marked = () => read(() => globalThis.marked);
  await drag(YOU, [39, 16]);
  assert.deepEqual([await text("#looker"), await flags()], ["by guard 3", SEEN]);
  await drag([39, 16], [35.3, 13]);
  assert.deepEqual([await text("#looker"), await flags()], ["by guard 3", "inRange inAngle"]);
  assert.equal(await marked(), "Guard 3");
  await drag([19.5, 27.5]);
  await drag([35.3, 13]);
  assert.deepEqual([await text("#looker"), await text("#selected")], ["by guard 4", "Guard 4"]);
  assert.equal(await marked(), "Guard 4");
});

test("a patrol turns the cones, and they stay so when it stops", async (context) => {
  const { page, click, text, runCode } = await start(context);
  await click("#animate");
  await page.waitForFunction(() => /Degrees\((34|33[7-9])/.test(document.body.textContent));
  await click("#animate");
  assert.notEqual(await text("#facing + span"), "335°");
  assert.equal(...(await runCode()));
  await page.waitForFunction(() => location.hash.includes("keep="));
});

test("a second press adds no piece but aims the first, and Erase reaches", async (context) => {
  const { drag, choose, figures, text, walls } = await start(context);
  await choose("tool", "guard");
  await drag([21.5, 15.5]);
  await drag([21.5, 15.5], [21.5, 13]);
  assert.deepEqual([await text("#looker"), (await figures())[2]], ["by guard 5", 2]);
  await choose("mode", "light");
  await choose("tool", "light");
  await drag([24.5, 14.5]);
  await drag([24.5, 14.5], [20.5, 14.5]);
  assert.equal((await figures())[0], 7);
  assert.ok(Math.abs(parseInt(await text("#facing + span")) - 180) <= 2);
  await choose("tool", "erase");
  await drag([25, 18]);
  assert.equal(await walls(), 4);
});

test("the keyboard alone moves you, turns, draws and undoes", async (context) => {
  const { page, drag, keys, flags, text } = await start(context);
  await drag([11.5, 17.5]);
  await page.focus("[name=mode]");
  await keys("Tab", "ArrowDown");
  assert.match(await text("#code"), /sees\(guard, \[21.5, 13.5\]/);
  await keys("ArrowUp", "q", "q", "q");
  assert.equal(await flags(), "inRange clear");
  await keys("e", "e", "e", "2", "ArrowLeft", " ");
  assert.equal(await flags(), "inRange inAngle");
  await keys("4", "ArrowLeft", "Enter");
  assert.equal(await flags(), SEEN);
  await keys("3", "ArrowLeft", "ArrowDown", " ", "ArrowUp", "ArrowUp", " ");
  assert.equal(await flags(), "inRange inAngle");
  await page.keyboard.down("Control");
  await keys("z");
  assert.equal(await flags(), SEEN);
  await keys("y");
  await page.keyboard.up("Control");
  assert.equal(await flags(), "inRange inAngle");
});

test("the ring is seen exactly when it has three ticks, under every rule", async (context) => {
  const { drag, set, click, flags, figures, text } = await start(context, "fov");
  await set("rule", "fan");
  let ring = [30.5, 6.5];
  for (const [to, verdict] of [
    [[27.5, 2.5], "Not seen"],
    [[18.5, 6.5], "Seen"],
  ]) {
    await drag(ring, (ring = to));
    assert.deepEqual(
      [await text("#verdict"), (await flags()) === SEEN],
      [verdict, verdict === "Seen"],
    );
  }
  await click("#empty");
  await set("radius", 2);
  assert.deepEqual([await figures(), await flags()], [[13], "inAngle clear"]);
  await set("shape", "square");
  for (const rule of ["solid", "shadow", "permissive", "ray", "fan", "scene", "symmetric"]) {
    await set("rule", rule);
    assert.deepEqual(await figures(), [25], rule);
    assert.deepEqual([await text("#verdict"), (await flags()) === SEEN], ["Not seen", false], rule);
    await set("radius", 40);
    assert.deepEqual([await text("#verdict"), await flags()], ["Seen", SEEN], rule);
    await set("radius", 2);
  }
});

test("the fog hides rooms, shows a trail, and outlasts edits and rules", async (context) => {
  const { drag, choose, set, click, colors, figures } = await start(context, "light");
  await drag(YOU, [38.5, 15.5]);
  const [trail, floor, lamp, wall] = await colors(YOU, [30.5, 27.5], [5.5, 24.5], [14.5, 28.5]);
  assert.ok(contrast(trail, floor) > 100);
  assert.deepEqual([lamp, wall], [floor, floor]);
  const explored = (await figures())[2];
  await choose("tool", "wall");
  await drag([37, 12], [37, 18]);
  await set("shape", "diamond");
  await click("#undo");
  assert.ok((await figures())[2] >= explored);
  assert.deepEqual(await colors(YOU), [trail]);
});

test("exposure has a scale, a value under the pointer, and walls in sight", async (context) => {
  const { hover, set, text, read, colors, figures } = await start(context, "exposure");
  await hover([5.5, 1.5]);
  const counts = await read(() => [...globalThis.grid.exposure({ radius: 14 })]);
  assert.deepEqual(await figures(), [counts[48 + 5], Math.max(...counts)]);
  assert.equal(await text(".scale"), `Cells that see it: 0${Math.max(...counts)}`);
  await set("rule", "scene");
  const across = await colors(...[-3, -2, -1, 0, 1, 2, 3].map((i) => [27.5, 12 + i * 0.07]));
  assert.ok(across.some((color) => contrast(color, across[3]) > 300));
});

test("exposure that runs out of time takes a smaller radius, and says so", async (context) => {
  const { set, read, text, figures } = await start(context, "exposure");
  await read(() => {
    // On this clock, a count takes an hour unless its radius is small.
    const [now, { exposure }] = [performance.now.bind(performance), globalThis.grid];
    let late = 0;
    performance.now = () => now() + late;
    Object.getPrototypeOf(globalThis.grid).exposure = function (options) {
      if (options.radius > 5) late += 3.6e6;
      return exposure.call(this, options);
    };
  });
  await set("radius", 20);
  assert.match(await text("body"), /radius 5 at most/);
  const most = await read(() => Math.max(...globalThis.grid.exposure({ radius: 5 })));
  assert.equal((await figures())[1], most);
});

test("a comparison shows every differing cell, and outlasts a new wall", async (context) => {
  const { drag, choose, set, read, text, colors, figures } = await start(context, "compare");
  await set("radius", 41);
  const differing = await read(() => {
    const [a, b] = ["symmetric", "permissive"].map((rule) => globalThis.grid.fov(21, 12, { rule }));
    return [...b.difference(a)].map(([x, y]) => [x + 0.5, y + 0.5]);
  });
  assert.ok(differing.length > 50);
  const red = (await colors(...differing)).filter((color) => `${color}` === "255,107,122");
  // Only a thin wall may cross the middle of one.
  assert.ok(red.length >= differing.length - 3, `${red.length} of ${differing.length}`);
  await set("otherRule", "scene");
  const before = (await figures())[1];
  await choose("tool", "wall");
  await drag([23, 10], [23, 15]);
  assert.match(await text("#legend"), /Only symmetric: \w.*Only scene: \w/);
  assert.ok((await figures())[1] > before);
});

test("Reset keeps to its own map and can be undone; the crowd walks", async (context) => {
  const { page, choose, click, text, walls, figures } = await start(context);
  await click("#empty");
  // The time is read in the very frame that first shows the new call's name.
  await page.evaluate(() => {
    document.querySelector("#time").textContent = "stale";
    document.querySelector("[value=crowd]").click();
  });
  assert.match(await text("#time"), /^[\d.]+ [µm]s$/);
  assert.match((await text("#query")) + (await text("#legend")), /watch and the fog.*Thief/);
  await click("#reset");
  const [guards, sightings] = await figures();
  assert.ok(guards === 1000 && sightings > 0);
  await click("#animate");
  await page.waitForFunction(
    (old) => document.querySelectorAll("dd")[1].textContent !== old,
    {},
    `${sightings}`,
  );
  await choose("mode", "guards");
  assert.equal(await walls(), 0);
  await click("#reset");
  assert.equal(await walls(), 5);
  await click("#undo");
  assert.equal(await walls(), 0);
  await click("#redo");
  assert.equal(await walls(), 5);
});

test("terrain is painted, and a higher eye sees over it", async (context) => {
  const { drag, choose, click, set, figures, flags } = await start(context, "terrain");
  await click("#empty");
  for (const [tool, stop] of [
    ["smoke", "haze"],
    ["cover", "cover"],
    ["hill", "ground"],
  ]) {
    await choose("tool", tool);
    await drag([24.5, 16.5], [26.5, 17.5], [22.5, 16.5]);
    assert.deepEqual([(await figures())[1], await flags()], [stop, "inRange inAngle"]);
    await set(tool === "smoke" ? "acuity" : "eyeHeight", 10);
    await set("targetHeight", tool === "hill" ? 10 : 1);
    assert.equal(await flags(), SEEN, tool);
    for (let step = tool === "hill" ? 3 : 2; step > 0; step--) await click("#undo");
  }
  assert.deepEqual((await figures()).slice(0, 2), [48 * 30, "nothing"]);
});

test("hexes are counted in steps, and drawn where they are pressed", async (context) => {
  const { page, click, set, keys, figures, flags, read } = await start(context, "hexes");
  await click("#empty");
  await set("radius", 2);
  assert.deepEqual([await figures(), await flags()], [[19], "inAngle clear"]);
  await page.focus("canvas");
  await keys("2", "ArrowRight", "ArrowDown", " ");
  assert.deepEqual(await read(() => [globalThis.grid.count, globalThis.grid.get(17, 13)]), [
    1,
    true,
  ]);
});

test("low, hazy and window walls each block in their own way", async (context) => {
  const { drag, choose, click, set, flags } = await start(context, "walls");
  const expect = async (seen, why) => assert.equal((await flags()) === SEEN, seen, why);
  await expect(false, "behind a low wall");
  await set("targetHeight", 1);
  await expect(true, "over it");
  await click("#empty");
  await choose("tool", "window");
  await drag([24, 13], [24, 19]);
  await expect(true, "at a window");
  await choose("tool", "hazy");
  await drag([26, 13], [26, 19]);
  await expect(true, "through one hazy wall");
  await drag([28, 13], [28, 19]);
  await expect(false, "through two");
  await click("#undo");
  await choose("tool", "move");
  await drag([20.5, 15.5]);
  await expect(false, "away from the window");
});

test("every mode's code prints what the page shows", async (context) => {
  const { page, choose, set, runCode } = await start(context);
  const modes = await page.$$eval("[name=mode]", (radios) => radios.map(({ value }) => value));
  assert.equal(modes.length, 9);
  for (const [rule, angle] of [
    ["shadow", undefined],
    ["scene", 100],
  ]) {
    await set("rule", rule);
    for (const mode of modes) {
      await choose("mode", mode);
      if (angle) await set("angle", angle);
      assert.equal(...(await runCode()), `${mode}, ${rule}`);
    }
  }
});

test("the address keeps the mode and the level, and refuses what is wrong", async (context) => {
  const { page, drag, choose, text, walls, figures } = await start(context, "fov");
  await choose("tool", "wall");
  await drag([23, 10], [23, 15]);
  const expected = await figures();
  await page.waitForFunction(() => location.hash.includes("keep="));
  await page.reload();
  await page.waitForSelector("dd");
  assert.deepEqual([await figures(), await walls()], [expected, 6]);

  const packed = new URLSearchParams(await page.evaluate(() => location.hash)).get("keep");
  const level = JSON.parse(inflateSync(Buffer.from(packed, "base64url")));
  const pack = (text) => `keep=${deflateSync(text).toString("base64url")}`;
  const changed = (changes) => pack(JSON.stringify({ ...level, ...changes }));
  const mapOf = (options) => {
    const grid = new Grid({ width: 48, height: 30, ...options });
    return changed({ grid: [...grid.save()], scene: [...new Scene(grid).save()] });
  };
  const [viewer, ...others] = level.pieces;
  for (const [address, reason] of [
    ["mode=<b>bold</b>", /no mode "<b>bold<.b>"/],
    ["colour=red", /"colour" means nothing/],
    [`keep=${packed.slice(0, 99)}`, /cut short/],
    [`keep=${"A".repeat(200_000)}`, /too long/],
    [pack(" ".repeat(5e6)), /too large/],
    [mapOf({ width: 300 }), /at most 256 across/],
    [mapOf({ ground: 1 }), /does not suit/],
    [changed({ pieces: Array(101).fill(viewer) }), /at most 100 pieces/],
    [changed({ pieces: [{ ...viewer, x: "1" }, ...others] }), /x is out of range/],
    [changed({ pieces: [{ ...viewer, speed: 1 }, ...others] }), /unknown setting/],
  ]) {
    const old = await text("#notice");
    await page.evaluate((address) => (location.hash = address), address);
    await page.waitForFunction(
      (old) => document.querySelector("#notice").textContent !== old,
      {},
      old,
    );
    assert.match(await text("#notice"), reason);
    assert.deepEqual(await figures(), expected);
  }
  await page.evaluate((address) => (location.hash = address), mapOf({ width: 90 }));
  await page.waitForFunction(() => globalThis.grid.width === 90);
});

for (const [way, width, height] of [
  ["upright", 390, 664],
  ["sideways", 844, 390],
]) {
  test(`a phone held ${way} shows the map with its controls, and scrolls`, async (context) => {
    const viewport = { width, height, hasTouch: true };
    const { page, swipe, choose, box, read, flags, walls } = await start(
      context,
      "guards",
      viewport,
    );
    const modes = await page.$$eval("[name=mode]", (radios) => radios.map(({ value }) => value));
    for (const mode of [...modes, "guards"]) {
      await choose("mode", mode);
      for (const part of ["canvas", "#flags", "#radius", "#angle"]) {
        assert.ok((await box(part)).bottom <= height, `${mode}, ${part}`);
      }
      assert.ok(await read(() => document.documentElement.scrollWidth <= innerWidth), mode);
    }
    await swipe([11.5, 17.5], [18, 16], [24, 15]);
    assert.equal(await flags(), "inRange clear");
    await swipe([29, 9]);
    assert.equal(await flags(), SEEN);
    await choose("tool", "erase");
    await swipe([28, 13.9]);
    assert.equal(await walls(), 4);

    // Firefox's scripted touches never scroll.
    if (browserName === "firefox") return;
    await choose("tool", "move");
    await swipe([28, 28], [28, 22], [28, 12], [28, 2]);
    await page.waitForFunction(() => scrollY > 60);
    assert.equal(await flags(), SEEN);
    assert.ok((await box("canvas")).top >= 0);
  });
}

test("a plain worker loads the package", async (context) => {
  const { page } = await start(context);
  const count = await page.evaluate(() => {
    const code = `import { Grid, Scene, init } from "${location.origin}/bindings/js/src/index.js";
      await init();
      postMessage(Grid.fromText("..#..").fov(0, 0).count);`;
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    return new Promise((done) => (worker.onmessage = worker.onerror = ({ data }) => done(data)));
  });
  assert.equal(count, 3);
});

test("the server gives out nothing but the playground and the package", async () => {
  for (const path of ["/.git/config", "/package.json", "/playground/..%2fpackage.json"]) {
    assert.equal((await fetch(new URL(path, server.url))).status, 404, path);
  }
});

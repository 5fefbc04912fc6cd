// loadMap in a browser, and map files on the playground.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import sirv from "sirv";
import { launch, root, servePlayground } from "./browser.js";
import { playground } from "./playground-page.js";

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), servePlayground()])));
after(() => (server?.stop(), browser?.close()));

async function serve(context, answer) {
  const own = createServer(answer).listen(0, "127.0.0.1");
  await once(own, "listening");
  context.after(() => own.close().closeAllConnections());
  return `http://127.0.0.1:${own.address().port}`;
}

// The playground's page has the import map.
async function pageAt(context, origin) {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(`${origin}/playground/`);
  return page;
}

const tmx = (body) => `<map width="4" height="3" tilewidth="8" tileheight="8">${body}</map>`;
const linking = (link) =>
  tmx(`<objectgroup name="Walls"><object template="${link}"/></objectgroup>`);
const TEMPLATE = '<template><object name="crate" width="8" height="8"/></template>';

test("the shared samples read alike from URLs", async (context) => {
  const page = await pageAt(context, await serve(context, sirv(root, { dev: true })));
  const samples = JSON.parse(readFileSync(join(root, "tests/maps/cases.json")));
  const results = await page.evaluate(async (samples) => {
    const { loadMap } = await import("sightcast/maps");
    const { readCase } = await import("/bindings/js/test/map-samples.js");
    const [folder, results] = [new URL("/tests/maps/", location), []];
    for (const sample of samples) results.push(await readCase(loadMap, folder, sample));
    return results;
  }, samples);
  assert.deepEqual(results, samples);
});

test("no link is fetched from another origin", async (context) => {
  const asked = [];
  const other = await serve(context, (request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(TEMPLATE);
  });
  const files = sirv(root, { dev: true });
  const origin = await serve(context, (request, response) => {
    const { pathname, searchParams } = new URL(request.url, other);
    if (pathname === "/my%20maps/m.tmx") response.end(linking(searchParams.get("link")));
    else if (pathname === "/things/%231.tx") response.end(TEMPLATE);
    else if (pathname === "/moved.tx") response.writeHead(302, { Location: `${other}/a.tx` }).end();
    else files(request, response);
  });
  const page = await pageAt(context, origin);
  const load = (link) =>
    page.evaluate(async (link) => {
      const { loadMap } = await import("sightcast/maps");
      return loadMap(`../my maps/m.tmx?link=${encodeURIComponent(link)}`).then(
        ({ names }) => [...names.values()].join(),
        (error) => error.message,
      );
    }, link);
  assert.equal(await load("../things/#1.tx"), "crate");
  assert.match(await load("gone.tx"), /gone.tx": the server answered with 404/);
  const host = other.slice("http://".length);
  for (const start of ["http://", "//", "\\\\", "/\\", " //"]) {
    assert.match(await load(`${start}${host}/a.tx`), /on another origin/);
  }
  assert.match(await load("/moved.tx"), /the template "\/moved.tx"/);
  assert.deepEqual(asked, []);
});

async function dropper(context) {
  const tools = await playground(browser, server.url, context);
  const look = () =>
    tools.read(() => {
      const { grid, scene } = globalThis;
      const notice = document.getElementById("notice").textContent;
      return JSON.stringify([grid.width, grid.height, scene.handles().length, notice]);
    });
  // A file is its text, or else its size.
  // Gives the map's width, height and count of walls, and the notice, once any has changed.
  async function drop(files) {
    const earlier = await look();
    await tools.read((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, content] of Object.entries(files)) {
        const part = typeof content === "number" ? new ArrayBuffer(content) : content;
        dataTransfer.items.add(new File([part], name));
      }
      const event = new Event("drop", { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    }, files);
    for (let frames = 0; frames < 2000 && (await look()) === earlier;) frames++;
    return JSON.parse(await look());
  }
  return { ...tools, drop, look: async () => JSON.parse(await look()) };
}

test("a dropped map replaces the level, survives a reload and can be undone", async (context) => {
  const { page, drop, look, click, read, runCode } = await dropper(context);
  const fetched = () => performance.getEntriesByType("resource").map(({ name }) => name);
  assert.doesNotMatch((await read(fetched)).join(), /src\/maps|maps.wasm|node_modules/);
  assert.deepEqual(await drop({ "room.txt": "#####\n#@..#\n#####\n" }), [5, 3, 0, ""]);
  assert.doesNotMatch((await read(fetched)).join(), /node_modules/);
  assert.equal(...(await runCode()));
  const note = 'm.tmx: sight is blocked by the layers "Walls".';
  assert.deepEqual(await drop({ "a.tx": TEMPLATE, "m.tmx": linking("a.tx") }), [4, 3, 1, note]);
  const corners = await read(() => globalThis.scene.get(globalThis.scene.handles()[0]).points);
  assert.deepEqual(corners.map(({ x, y }) => x + y).sort(), [0, 1, 1, 2]);
  await click("#undo");
  assert.deepEqual(await look(), [5, 3, 0, ""]);
  const yard = readFileSync(join(root, "examples/maps/yard.geojson"), "utf8");
  const [width, height, walls] = await drop({ "yard.geojson": yard });
  assert.ok(Math.max(width, height) === 64 && walls > 0);
  const hash = await read(() => location.hash);
  await page.waitForFunction((hash) => location.hash !== hash, {}, hash);
  await page.reload();
  await page.waitForSelector("dd");
  assert.deepEqual(await look(), [width, height, walls, ""]);
});

test("an image that is chosen in the dialog opens", async (context) => {
  const { page, look } = await dropper(context);
  const path = join(root, "tests/maps/mask.png");
  await (await page.$("#file")).uploadFile(path);
  await page.waitForFunction(() => globalThis.scene.handles().length === 0);
  const header = readFileSync(path);
  assert.deepEqual((await look()).slice(0, 2), [header.readUint32BE(16), header.readUint32BE(20)]);
});

test("a refused file changes nothing, and its text stays text", async (context) => {
  const { drop, look, read } = await dropper(context);
  const level = (await look()).slice(0, 3);
  const zigzag = Array.from({ length: 2001 }, (_, i) => [i, i % 2]);
  for (const [files, cause] of [
    [{ "<img src=x>.json": "{" }, /<img src=x>.json: line 1.*ends too early/],
    [{ "wide.txt": "#.".repeat(150) }, /at most 256 across/],
    [{ "vast.txt": `${"#.".repeat(150)}\n`.repeat(300) }, /past the limit/],
    [{ "m.tmx": linking("a.tx") }, /a.tx": it is not among the files/],
    [{ "a.txt": "#.", "b.txt": "#." }, /give one map/],
    [{ "z.geojson": JSON.stringify({ type: "LineString", coordinates: zigzag }) }, /2000 corners/],
    [{ "heavy.txt": 2 ** 26 + 1 }, /at most 64 MiB/],
    [{ [`${"n".repeat(2000)}.json`]: "{" }, /^.{1000}…$/],
  ]) {
    const found = await drop(files);
    assert.match(found.pop(), cause);
    assert.deepEqual(found, level);
    assert.equal(await read(() => document.getElementById("notice").childElementCount), 0);
  }
});
